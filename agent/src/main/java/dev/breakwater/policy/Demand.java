package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;

/**
 * Tells whether so few calls arrive during an outage that each may probe.
 *
 * <p>Arrivals are counted only while calls are held. Afterwards a single caller that is refused at
 * once comes back at once, and would pass for a crowd.
 */
final class Demand {
  private static final double FEW_PER_SECOND = 3.5;
  private static final long LONG_GAP = 400 * MILLISECOND;

  private long since;
  private long lastArrival;
  private int arrivals;

  void restart(long now) {
    since = now;
    lastArrival = now;
    arrivals = 0;
  }

  /** Counts a new call, and returns whether calls are few. */
  boolean arrive(long now, long holdEnds) {
    boolean afterLongGap = now - lastArrival >= LONG_GAP;
    lastArrival = now;
    if (now < holdEnds) {
      arrivals++;
    }
    return afterLongGap
        || arrivals <= 1 + FEW_PER_SECOND * (Math.min(now, holdEnds) - since) / SECOND;
  }
}
