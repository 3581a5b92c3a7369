package dev.breakwater.observe.jmx;

import dev.breakwater.observe.Status;
import org.jspecify.annotations.Nullable;

/** One target: see {@link Status.TargetStatus}. */
public interface BreakerMXBean extends TrafficAttributes {
  String getState();

  String getHealth();

  String getOrigin();

  int getInFlight();

  int getWaitingCalls();

  double getUsualAnswerSeconds();

  @Nullable String getLastFailure();

  @Nullable String getLastFailureTime();

  Status.@Nullable Change getLastChange();

  @Nullable String getNextProbeTime();

  /** Closes the breaker, forgets the failures that it was counting, and lets it decide again. */
  void reset();

  void forceOpen();

  void forceClosed();
}
