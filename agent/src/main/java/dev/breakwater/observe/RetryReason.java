package dev.breakwater.observe;

import dev.breakwater.call.Setback;

/** Why a call was sent again, in few enough words to be a metric's label. */
public enum RetryReason {
  SERVER_ERROR,
  RATE_LIMIT,
  TIMEOUT,
  CONNECTION,
  CUT_SHORT,
  QUOTA,
  ACCESS,
  REQUEST;

  static RetryReason of(Setback setback) {
    return switch (setback.kind()) {
      case RATE_LIMIT -> RATE_LIMIT;
      case QUOTA -> QUOTA;
      case ACCESS -> ACCESS;
      case REQUEST -> REQUEST;
      case TRANSIENT, UNAVAILABLE -> setback.status() == 0 ? unanswered(setback) : SERVER_ERROR;
    };
  }

  private static RetryReason unanswered(Setback setback) {
    return switch (setback.code()) {
      case "timeout", "app_timeout" -> TIMEOUT;
      case "cut_short" -> CUT_SHORT;
      default -> CONNECTION;
    };
  }
}
