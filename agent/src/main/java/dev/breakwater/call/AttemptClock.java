package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.SECOND;
import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Policies;

/** When each of an attempt's time limits runs out. Guarded by the attempt's lock. */
final class AttemptClock {
  /** Under the ten seconds that several frameworks wait by default, where no hook can see it. */
  private static final long LONGEST_HOLD = 5 * SECOND;

  private static final long LONGEST_ERROR_BODY = 2 * SECOND;
  private static final long ABANDONED_AFTER = 10 * SECOND;

  private final long startedAt;
  private final long attemptLimit;
  private final long firstTokenLimit;
  private final long idleLimit;
  private long firstOutputAt = -1;
  private long lastRead;
  private boolean awaitingBytes;

  /** Time spent waiting for the provider since its last output. A slow reader adds nothing. */
  private long starved;

  AttemptClock(Policies.Timeout limits, boolean streaming, long now) {
    startedAt = now;
    lastRead = now;
    attemptLimit = limits.attempt();
    firstTokenLimit = streaming ? limits.firstToken() : 0;
    idleLimit = limits.streamIdle();
  }

  long startedAt() {
    return startedAt;
  }

  /** Whether an attempt may have to be aborted before its response begins. */
  boolean limitsHead() {
    return attemptLimit > 0 || firstTokenLimit > 0;
  }

  long headDue() {
    return Math.min(attemptDue(), firstTokenDue());
  }

  /** When the first of the limits that still apply runs out. */
  long due(boolean holding, boolean expectsOutput) {
    long attempt = holding ? attemptDue() : NEVER;
    long firstToken = holding || expectsOutput ? firstTokenDue() : NEVER;
    return Math.min(attempt, Math.min(firstToken, expectsOutput ? idleDue() : NEVER));
  }

  /** The setting that runs out at this instant. */
  String settingDueAt(long due) {
    if (due == attemptDue()) {
      return "timeout.attempt";
    }
    return due == idleDue() ? "timeout.stream-idle" : "timeout.first-token";
  }

  private long attemptDue() {
    return attemptLimit > 0 ? after(startedAt, attemptLimit) : NEVER;
  }

  long firstTokenDue() {
    return firstTokenLimit > 0 && firstOutputAt < 0 ? after(startedAt, firstTokenLimit) : NEVER;
  }

  long idleDue() {
    boolean running = idleLimit > 0 && firstOutputAt >= 0 && awaitingBytes;
    return running ? after(lastRead, Math.max(0, idleLimit - starved)) : NEVER;
  }

  /** When a body that the app does not read counts as abandoned. */
  long abandonedAt(long now) {
    return (awaitingBytes ? now : lastRead) + ABANDONED_AFTER;
  }

  /** Until when an answer may be held. A limit that the user set is allowed to run out first. */
  long holdDue(boolean error, boolean wholeStream, long now) {
    if (error) {
      return now + LONGEST_ERROR_BODY;
    }
    return wholeStream || limitsHead() ? NEVER : now + LONGEST_HOLD;
  }

  void awaitingBytes(long now) {
    awaitingBytes = true;
    lastRead = now;
  }

  void bytesArrived(boolean withOutput, long now) {
    starved = withOutput ? 0 : starved + now - lastRead;
    awaitingBytes = false;
    lastRead = now;
    if (withOutput && firstOutputAt < 0) {
      firstOutputAt = now;
    }
  }

  /** The time to the first output, or -1. */
  long firstOutput() {
    return firstOutputAt < 0 ? -1 : firstOutputAt - startedAt;
  }
}
