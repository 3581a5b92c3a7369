package dev.breakwater.call;

import java.util.Locale;

/** How a call ended. The first three never show in a response header. */
public enum Outcome {
  OK,
  /** It failed, and the agent had nothing to add. */
  FAILED,
  CANCELLED,
  RECOVERED,
  FALLBACK,
  EXHAUSTED,
  CIRCUIT_OPEN,
  THROTTLED,
  QUEUE_FULL,
  LAST_RESORT;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  public String label() {
    return label;
  }
}
