package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;

/** Keeps a target's retries in proportion to its successes. */
final class RetryBudget {
  private static final double RESERVE = 50;
  private static final double RESERVE_PER_SECOND = 2;
  private static final double MOST_SAVED = 2_000;

  /** Later retries leave half the reserve, so that hopeless calls cannot use up all of it. */
  private static final int EARLY_RETRIES = 2;

  private double balance = RESERVE;
  private long refilledAt;

  void earn(double retries) {
    balance = Math.min(MOST_SAVED, balance + retries);
  }

  /**
   * Takes one retry if the budget covers it.
   *
   * @param credit what attempts in flight stand to earn, which matters where answers are slow
   */
  boolean spend(int failures, double credit, long now) {
    if (balance < RESERVE) {
      balance = Math.min(RESERVE, balance + RESERVE_PER_SECOND * (now - refilledAt) / SECOND);
    }
    refilledAt = now;
    if (balance + credit < (failures <= EARLY_RETRIES ? 1 : RESERVE / 2)) {
      return false;
    }
    balance--;
    return true;
  }
}
