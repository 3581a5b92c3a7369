package dev.breakwater.policy;

/** An exponentially weighted average that is 0 until its first sample. Any thread may read it. */
final class Average {
  private final double weight;
  private volatile double value;

  Average(double weight) {
    this.weight = weight;
  }

  void add(long sample) {
    double old = value;
    value = old == 0 ? (double) sample : old + weight * (sample - old);
  }

  long get() {
    return (long) value;
  }
}
