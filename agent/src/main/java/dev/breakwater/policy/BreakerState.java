package dev.breakwater.policy;

/** The states of a circuit breaker. Only an operator enters or leaves the forced ones. */
public enum BreakerState {
  CLOSED,
  OPEN,
  HALF_OPEN,
  FORCED_OPEN,
  FORCED_CLOSED;

  public boolean letsCallsPass() {
    return this == CLOSED || this == FORCED_CLOSED;
  }
}
