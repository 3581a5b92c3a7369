package dev.breakwater.dialect;

import dev.breakwater.config.Policies;
import dev.breakwater.config.Provider;
import dev.breakwater.http.Headers;
import java.util.List;

/**
 * A provider's refusal or error, classified.
 *
 * @param retryable whether the same target may be asked again. It can be true of any kind, if the
 *     user lists the status or the provider asks for a retry
 * @param status for an error inside a 200, the status that it stands for
 * @param code a well-known error code or a short number, so safe to log; otherwise empty
 * @param hint how long the provider asks us to wait, in nanoseconds, at most a year; -1 if it does
 *     not say
 */
public record Failure(FailureKind kind, boolean retryable, int status, String code, long hint) {

  /** Classifies an error response. The body may be cut short, compressed, not JSON, or empty. */
  public static Failure of(
      Provider provider,
      Policies.Retry retry,
      int status,
      Headers headers,
      byte[] body,
      long nowEpochMillis) {
    ErrorBody error = ErrorBody.ofResponse(headers, body);
    return of(provider, retry, status, headers, error, nowEpochMillis);
  }

  /** Classifies an error inside a 200, whose headers were written before anything went wrong. */
  static Failure inAnswer(Provider provider, Policies.Retry retry, ErrorBody error) {
    Headers none = Headers.of(List.of());
    return of(provider, retry, ErrorCodes.status(error), none, error, System.currentTimeMillis());
  }

  private static Failure of(
      Provider provider,
      Policies.Retry retry,
      int status,
      Headers headers,
      ErrorBody error,
      long now) {
    long hint = WaitHints.of(status, headers, error, now);
    FailureKind ruled = FailureRules.kindOf(provider.vendor(), status, error, hint);
    String advice = headers.first("x-should-retry");
    if (advice == null) {
      advice = error.first("retryable");
    }
    boolean ruledPassing = ruled == FailureKind.TRANSIENT || ruled == FailureKind.RATE_LIMIT;
    boolean vetoed = (ruled != null && !ruledPassing) || "false".equals(advice);
    boolean invited = !retry.statusesGiven() && (ruledPassing || "true".equals(advice));
    boolean retryable = !vetoed && (invited || retry.statuses().contains(status));
    FailureKind kind = ruled != null ? ruled : kindOf(status);
    if (kind == FailureKind.TRANSIENT && !retryable) {
      kind = FailureKind.UNAVAILABLE;
    }
    return new Failure(kind, retryable, status, ErrorCodes.loggable(error, status), hint);
  }

  private static FailureKind kindOf(int status) {
    return switch (status) {
      case 401, 403 -> FailureKind.ACCESS;
      case 402 -> FailureKind.QUOTA;
      case 408 -> FailureKind.TRANSIENT;
      case 429 -> FailureKind.RATE_LIMIT;
      default -> status >= 500 ? FailureKind.TRANSIENT : FailureKind.REQUEST;
    };
  }
}
