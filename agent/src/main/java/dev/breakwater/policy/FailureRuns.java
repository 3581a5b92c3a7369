package dev.breakwater.policy;

/**
 * Counts failures in a row, in the order in which the attempts started.
 *
 * <p>Order of arrival would mislead: failures come back in milliseconds and answers in seconds, so
 * a busy target always shows many failures "in a row", and slow answers from before an outage
 * arrive in the middle of it. Here every attempt stands between two runs. When it fails, or turns
 * out to say nothing about the target, it joins them. While it is in flight, and for good if it
 * succeeds, it keeps them apart. Runs are merged as disjoint sets, and only attempts in flight keep
 * them alive.
 */
final class FailureRuns {
  private Run latest = new Run();

  /** Failed attempts with nothing but failures between them. */
  static final class Run {
    private Run parent = this;
    int failures;
    int distinctCalls;
    long firstStart = Long.MAX_VALUE;
    long lastStart;

    private Run root() {
      Run run = this;
      while (run.parent != run) {
        run.parent = run.parent.parent;
        run = run.parent;
      }
      return run;
    }
  }

  /** An attempt's place between two runs. */
  record Gap(Run before, Run after) {

    /** The attempt failed. Returns the run that it is now part of. */
    Run fail(long startedAt, boolean firstOfItsCall) {
      Run run = close();
      run.failures++;
      run.distinctCalls += firstOfItsCall ? 1 : 0;
      run.firstStart = Math.min(run.firstStart, startedAt);
      run.lastStart = Math.max(run.lastStart, startedAt);
      return run;
    }

    /** The attempt counts neither way. */
    Run close() {
      Run run = before.root();
      Run later = after.root();
      later.parent = run;
      run.failures += later.failures;
      run.distinctCalls += later.distinctCalls;
      run.firstStart = Math.min(run.firstStart, later.firstStart);
      run.lastStart = Math.max(run.lastStart, later.lastStart);
      return run;
    }
  }

  Gap started() {
    Run before = latest;
    latest = new Run();
    return new Gap(before, latest);
  }

  /** Nothing that started so far will be in a row with what starts later. */
  void cut() {
    latest = new Run();
  }
}
