package dev.breakwater.dialect;

import dev.breakwater.dialect.RateLimits.Bucket;
import dev.breakwater.http.Headers;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How long a failed answer asks its caller to wait. */
final class WaitHints {

  private static final Pattern IN_MESSAGE =
      Pattern.compile(
          "(?:try again|retry) (?:in|after) "
              + "(?:((?:[\\d.]{1,40}(?:ms|[hms])){1,4})\\b"
              + "|([\\d.]{1,40}) ?(millisecond|second|minute|hour))",
          Pattern.CASE_INSENSITIVE);

  /** A reset this near is waited out in full, in case the limit is a fixed window. */
  private static final long NEAR_RESET = 2 * Times.SECOND;

  private WaitHints() {}

  /** The first readable hint, the most exact forms first, in nanoseconds; -1 if there is none. */
  static long of(int status, Headers headers, ErrorBody error, long now) {
    long[] hints = {
      Times.millis(headers.first("retry-after-ms")),
      Times.millis(headers.first("x-ms-retry-after-ms")),
      Times.millis(headers.first("x-amz-retry-after")),
      Times.seconds(headers.first("retry-after")),
      Times.untilDate(headers.first("retry-after"), headers, now),
      Times.duration(error.first("retrydelay")),
      Times.seconds(error.first("retry_after")),
      inMessage(error.message())
    };
    for (long hint : hints) {
      if (hint >= 0) {
        return hint;
      }
    }
    return status == 429 ? fromLimits(headers, error, now) : Times.NONE;
  }

  private static long inMessage(String message) {
    Matcher found = IN_MESSAGE.matcher(message);
    if (!found.find()) {
      return Times.NONE;
    }
    if (found.group(1) != null) {
      return Times.duration(found.group(1));
    }
    String unit = found.group(3).toLowerCase(Locale.ROOT);
    return Times.duration(
        found.group(2) + (unit.equals("millisecond") ? "ms" : unit.substring(0, 1)));
  }

  private static long fromLimits(Headers headers, ErrorBody error, long now) {
    // A reset that names no bucket ends a fixed window. OpenRouter copies it into the body.
    String window = headers.first("x-ratelimit-reset");
    if (window == null) {
      window = error.first("x-ratelimit-reset");
    }
    long untilWindowEnds = RateLimits.untilReset(window, headers, now);
    if (untilWindowEnds >= 0 && Times.number(headers.first("x-ratelimit-remaining")) <= 0) {
      return untilWindowEnds;
    }
    RateLimits limits = RateLimits.of(headers, now);
    return limits == null
        ? Times.NONE
        : Math.max(untilRoom(limits.requests()), untilRoom(limits.tokens()));
  }

  /** A bucket refills steadily, so there is room in it long before it is full. */
  private static long untilRoom(@Nullable Bucket bucket) {
    if (bucket == null || bucket.remaining() != 0 || bucket.untilFull() < 0) {
      return Times.NONE;
    }
    long perUnit = bucket.untilFull() / Math.max(1, bucket.limit());
    return Math.max(perUnit, Math.min(bucket.untilFull(), NEAR_RESET));
  }
}
