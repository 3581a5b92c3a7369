package dev.breakwater.config;

import java.util.Set;

/** How one target is treated. Durations are nanoseconds, and 0 turns a bound or a rule off. */
public record Policies(
    Retry retry,
    Breaker breaker,
    Limit limit,
    Timeout timeout,
    boolean bufferStreams,
    Health health,
    Fault fault) {

  /**
   * Always {@code minDelay <= baseDelay <= maxDelay}.
   *
   * @param timingGiven whether the user chose the number of attempts or anything about their timing
   */
  public record Retry(
      int maxAttempts,
      int maxBilledAttempts,
      long maxElapsed,
      long baseDelay,
      long minDelay,
      long maxDelay,
      double multiplier,
      Jitter jitter,
      double jitterFactor,
      Set<Integer> statuses,
      boolean statusesGiven,
      double budget,
      boolean timingGiven) {}

  public enum Jitter {
    FULL,
    EQUAL,
    DECORRELATED,
    PROPORTIONAL,
    ADDITIVE,
    NONE
  }

  /** A failure threshold of 0 is adaptive. The window counts only with a failure rate. */
  public record Breaker(
      int failureThreshold,
      double failureRate,
      int window,
      long slowCall,
      long openDuration,
      long maxOpenDuration,
      boolean openDurationGiven,
      int halfOpenMaxCalls,
      int successThreshold,
      long hold) {}

  /** A pace of 0 is learned. Where a waiting or replay bound is 0, nothing waits or is replayed. */
  public record Limit(
      double requestsPerMinute,
      double tokensPerMinute,
      int maxConcurrent,
      int maxWaiting,
      int maxBlockedThreads,
      long maxReplayBody) {}

  public record Timeout(long attempt, long firstToken, long streamIdle) {}

  /** The probe is {@code models}, {@code completion} or a path that starts with a slash. */
  public record Health(long interval, long timeout, String probe) {}

  /** What a drill injects: an error in this share of attempts, and a delay before each. */
  public record Fault(double errorRate, int status, long delay) {}
}
