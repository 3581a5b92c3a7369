package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.LONG_AGO;

/** Keeps what a breaker has seen for itself apart from what it was told. */
final class Testimony {
  /** One failure may be chance, or the fault of its prompt. */
  private static final int FAILURES_THAT_CONFIRM = 2;

  long arrivals;
  long downSince = LONG_AGO;
  long triedAt = LONG_AGO;
  long passedAt = LONG_AGO;
  long recoveredAt = LONG_AGO;
  long closedAt = LONG_AGO;
  long orderedAt = LONG_AGO;
  private boolean borrowed;
  private int failuresToConfirm;

  /** The breaker opens on another's word. */
  void borrow() {
    borrowed = true;
    failuresToConfirm = FAILURES_THAT_CONFIRM;
  }

  boolean isBorrowed() {
    return borrowed;
  }

  /** Whether the breaker is open on another's word alone. */
  boolean isHearsay() {
    return failuresToConfirm > 0;
  }

  /** Counts a failed probe against hearsay, and returns whether that confirms it. */
  boolean confirm() {
    return --failuresToConfirm == 0;
  }

  void outageOver(long now) {
    closedAt = now;
    downSince = LONG_AGO;
    borrowed = false;
    failuresToConfirm = 0;
  }

  BreakerView view(BreakerState state) {
    long seenSince = isHearsay() ? LONG_AGO : downSince;
    return new BreakerView(
        state, arrivals, seenSince, triedAt, passedAt, recoveredAt, closedAt, orderedAt);
  }
}
