package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.SECOND;

/** Turns readings of a counter into its rate over about the last second. */
final class Flow {
  private static final double NEXT_TO_NONE = 0.01;

  private long count;
  private long readAt;
  private double perSecond;

  Flow(long count, long now) {
    this.count = count;
    this.readAt = now;
  }

  double read(long newCount, long now) {
    double seconds = (double) (now - readAt) / SECOND;
    if (seconds > 0) {
      double latest = Math.max(0, newCount - count) / seconds;
      perSecond += (latest - perSecond) * -Math.expm1(-seconds);
      count = newCount;
      readAt = now;
    }
    return perSecond < NEXT_TO_NONE ? 0 : perSecond;
  }
}
