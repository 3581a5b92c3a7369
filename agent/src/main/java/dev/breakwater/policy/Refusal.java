package dev.breakwater.policy;

/** Why a call was not let through. */
public enum Refusal {
  CIRCUIT_OPEN,
  RATE_LIMIT,
  BULKHEAD,
  QUEUE_FULL
}
