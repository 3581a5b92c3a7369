package dev.breakwater.policy;

import java.util.concurrent.atomic.AtomicLong;

/** An exponentially weighted average that is 0 until its first sample. Any thread may read it. */
final class Average {
  private final double weight;
  private final AtomicLong bits = new AtomicLong();

  Average(double weight) {
    this.weight = weight;
  }

  void add(long sample) {
    double old = Double.longBitsToDouble(bits.get());
    double value = old == 0 ? (double) sample : old + weight * (sample - old);
    bits.setRelease(Double.doubleToRawLongBits(value));
  }

  long get() {
    return (long) Double.longBitsToDouble(bits.get());
  }
}
