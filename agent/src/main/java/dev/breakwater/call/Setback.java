package dev.breakwater.call;

import dev.breakwater.dialect.Failure;
import dev.breakwater.dialect.FailureKind;

/**
 * How an attempt went wrong, be it by an error response or by an exception.
 *
 * @param status 0 where there was no response
 * @param code safe to log
 * @param hint the wait that the provider asked for in nanoseconds, or -1
 * @param fair whether it may be held against the target
 */
public record Setback(
    FailureKind kind,
    boolean retryable,
    int status,
    String code,
    long hint,
    Work work,
    boolean fair) {

  /** How much work the provider may have done. */
  public enum Work {
    NONE,
    UNKNOWN,
    BILLED
  }

  static final Setback CUT = passing("cut_short", Work.BILLED, true);
  static final Setback TIMED_OUT = passing("timeout", Work.BILLED, true);
  static final Setback RESET = passing("reset", Work.BILLED, true);

  private static final String STALE_CONNECTION = "stale_connection";

  public static final Setback CANCELLED = ofTheApp("cancelled");
  static final Setback APP_FAULT = ofTheApp("client_error");
  private static final Setback NOT_SENT = passing("no_connection", Work.NONE, true);
  private static final Setback UNTRUSTED =
      new Setback(FailureKind.UNAVAILABLE, false, 0, "tls", -1, Work.NONE, true);

  /** An error response, or an error inside a successful one. */
  static Setback of(Failure failure, int httpStatus) {
    Work work = httpStatus < 400 ? Work.BILLED : httpStatus == 429 ? Work.NONE : Work.UNKNOWN;
    return new Setback(
        failure.kind(),
        failure.retryable(),
        failure.status(),
        failure.code(),
        failure.hint(),
        work,
        true);
  }

  /** {@code patient} tells whether the app had waited as long as the target usually needs. */
  static Setback of(Mishap mishap, boolean patient) {
    return switch (mishap) {
      case NOT_SENT -> NOT_SENT;
      case UNTRUSTED -> UNTRUSTED;
      case BROKEN -> RESET;
      case APP_TIMEOUT ->
          new Setback(FailureKind.UNAVAILABLE, false, 0, "app_timeout", -1, Work.BILLED, patient);
      case CANCELLED -> CANCELLED;
      case APP_FAULT -> APP_FAULT;
    };
  }

  /**
   * This setback, put down to a pooled connection that the server had closed, if it can be. Such a
   * connection breaks before or after the request is written, but is never one that was refused.
   */
  Setback asStaleConnection(Throwable cause) {
    Mishap plain = Mishap.of(cause);
    boolean brokeUnused = equals(NOT_SENT) && (plain == Mishap.BROKEN || plain == Mishap.APP_FAULT);
    return equals(RESET) || brokeUnused ? passing(STALE_CONNECTION, work, false) : this;
  }

  boolean isStaleConnection() {
    return code.equals(STALE_CONNECTION);
  }

  /** Whether it counts toward opening the target's breaker. */
  public boolean isOutage() {
    return fair && (kind == FailureKind.TRANSIENT || kind == FailureKind.UNAVAILABLE);
  }

  /** The status and code, for people to read. */
  public String summary() {
    return status == 0 ? code : code.isEmpty() ? Integer.toString(status) : status + " " + code;
  }

  private static Setback passing(String code, Work work, boolean fair) {
    return new Setback(FailureKind.TRANSIENT, true, 0, code, -1, work, fair);
  }

  private static Setback ofTheApp(String code) {
    return new Setback(FailureKind.REQUEST, false, 0, code, -1, Work.UNKNOWN, false);
  }
}
