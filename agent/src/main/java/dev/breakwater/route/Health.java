package dev.breakwater.route;

import static dev.breakwater.policy.Scheduler.SECOND;

/** How a target's live traffic fares. Failures fade, so that a shunned target is tried again. */
public final class Health {
  private static final double WEIGHT = 0.1;
  private static final long FADES_IN = 15 * SECOND;

  /** From best to worst. */
  public enum Status {
    HEALTHY,
    DEGRADED,
    UNHEALTHY
  }

  private volatile double failing;
  private volatile long failingAt;

  public void succeeded(long now) {
    if (failing > 0) {
      add(0, now);
    }
  }

  public void failed(long now) {
    add(1, now);
  }

  /** The recent share of attempts that succeed, from 0 to 1. */
  public double score(long now) {
    double share = failing;
    return share == 0 ? 1 : 1 - share * Math.exp((double) Math.min(0, failingAt - now) / FADES_IN);
  }

  private synchronized void add(double sample, long now) {
    double share = (1 - score(now)) * (1 - WEIGHT) + sample * WEIGHT;
    failingAt = now;
    failing = share < 0.001 ? 0 : share;
  }
}
