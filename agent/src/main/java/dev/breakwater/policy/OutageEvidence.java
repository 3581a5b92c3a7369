package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.config.Policies;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Decides when a target's failures amount to an outage. */
final class OutageEvidence {
  /** Evidence older than this says nothing about the present. */
  static final long STALE = 30 * SECOND;

  private static final int SHORTEST_RUN = 8;
  private static final int FEWEST_CALLS = 4;

  /** Makes a run that chance alone produces about one in 30,000, whatever the failure rate. */
  private static final int RUN_PER_USUAL_FAILURE = 10;

  private static final int LONGEST_SAMPLE = 50;

  private final FailureRuns runs = new FailureRuns();
  private final BitSet window = new BitSet();
  private long windowCount;
  private int windowFailures;
  private double failuresPerSuccess;
  private int failuresSinceSuccess;
  private long latestGoodStart = -1;
  private long lastStart;
  private long outageStart;

  void started(Ticket ticket, Policies.Breaker rules) {
    if (rules.failureThreshold() == 0 && ticket.startedAt - lastStart > STALE) {
      runs.cut();
    }
    lastStart = ticket.startedAt;
    ticket.gap = runs.started();
  }

  /**
   * Returns the reason to open the breaker, if there is one: a full window can end on a success.
   */
  @Nullable String succeeded(Ticket ticket, Policies.Breaker rules) {
    latestGoodStart = Math.max(latestGoodStart, ticket.startedAt);
    sawLife();
    return slide(false, rules);
  }

  /** Learns how many failures this target usually has between two signs of life. */
  void sawLife() {
    int sample = Math.min(failuresSinceSuccess, LONGEST_SAMPLE);
    failuresPerSuccess += (sample - failuresPerSuccess) / 10;
    failuresSinceSuccess = 0;
  }

  /** Counts a failure that cannot open the breaker, such as a probe's. */
  void sawFailure() {
    failuresSinceSuccess = Math.min(failuresSinceSuccess + 1, LONGEST_SAMPLE);
  }

  /** Returns the reason to open the breaker, if there is one. */
  @Nullable String failed(Ticket ticket, FailureRuns.Gap gap, Policies.Breaker rules) {
    sawFailure();
    FailureRuns.Run run = gap.fail(ticket.startedAt, ticket.failures == 0 && !ticket.repeat);
    if (run.lastStart >= latestGoodStart && isLongEnough(run, rules)) {
      outageStart = run.firstStart;
      return run.failures + " attempts failed in a row";
    }
    return slide(true, rules);
  }

  /** When the first attempt of the present outage started. */
  long outageStart() {
    return outageStart;
  }

  /** Takes another's word for when an outage began. */
  void assumeOutage(long since) {
    outageStart = since;
  }

  void forget() {
    runs.cut();
    window.clear();
    windowCount = 0;
    windowFailures = 0;
  }

  private boolean isLongEnough(FailureRuns.Run run, Policies.Breaker rules) {
    if (rules.failureThreshold() > 0) {
      return run.failures >= rules.failureThreshold();
    }
    double needed = SHORTEST_RUN + RUN_PER_USUAL_FAILURE * failuresPerSuccess;
    return run.failures >= (int) needed && run.distinctCalls >= Math.max(FEWEST_CALLS, needed / 4);
  }

  private @Nullable String slide(boolean failed, Policies.Breaker rules) {
    if (rules.failureRate() == 0) {
      return null;
    }
    int slot = (int) (windowCount++ % rules.window());
    windowFailures += (failed ? 1 : 0) - (window.get(slot) ? 1 : 0);
    window.set(slot, failed);
    if (windowCount < rules.window()
        || (double) windowFailures / rules.window() < rules.failureRate()) {
      return null;
    }
    outageStart = Scheduler.NEVER;
    return windowFailures + " of the last " + rules.window() + " attempts failed";
  }
}
