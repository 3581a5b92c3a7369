package dev.breakwater.dialect;

import dev.breakwater.http.Headers;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the limit headers of a response say.
 *
 * @param tokens of several token buckets, the one with least room left for a prompt
 */
public record RateLimits(@Nullable Bucket requests, @Nullable Bucket tokens) {

  /**
   * One limit; each part is -1 where unknown. Its period is not told: most are per minute, but
   * Groq's limit on requests is per day.
   *
   * @param untilFull nanoseconds until all of the limit is available again
   */
  public record Bucket(long limit, long remaining, long untilFull) {}

  private record Names(String limit, String remaining, String reset) {

    static Names openAi(String what) {
      return new Names(
          "x-ratelimit-limit" + what, "x-ratelimit-remaining" + what, "x-ratelimit-reset" + what);
    }

    static Names anthropic(String what) {
      String prefix = "anthropic-ratelimit-" + what;
      return new Names(prefix + "-limit", prefix + "-remaining", prefix + "-reset");
    }
  }

  private static final Names[] REQUESTS = {
    Names.openAi("-requests"),
    Names.openAi("-req-minute"),
    Names.openAi(""),
    Names.anthropic("requests")
  };

  private static final Names[] TOKENS = {
    Names.openAi("-tokens"),
    Names.openAi("-project-tokens"),
    Names.openAi("-tokens-minute"),
    Names.anthropic("tokens"),
    Names.anthropic("input-tokens")
  };

  /** No wait is this many seconds, so a larger number is a moment: in 2001 or later. */
  private static final double EPOCH_SECONDS = 1e9;

  private static final double EPOCH_MILLIS = 1e12;

  /** Null if the response has no limit headers. */
  public static @Nullable RateLimits of(Headers headers, long nowEpochMillis) {
    Presence presence = new Presence();
    headers.forEach(presence);
    if (!presence.found) {
      return null;
    }
    Bucket requests = tightest(REQUESTS, headers, nowEpochMillis);
    Bucket tokens = tightest(TOKENS, headers, nowEpochMillis);
    return requests == null && tokens == null ? null : new RateLimits(requests, tokens);
  }

  /** The time until a reset, which may be a duration, seconds, an epoch time or a date. */
  static long untilReset(@Nullable String reset, Headers headers, long nowEpochMillis) {
    if (reset == null) {
      return Times.NONE;
    }
    if (reset.indexOf(':') >= 0) {
      return Times.untilDate(reset, headers, nowEpochMillis);
    }
    double number = Times.number(reset);
    if (number >= EPOCH_SECONDS) {
      double moment = number >= EPOCH_MILLIS ? number : number * 1000;
      return Times.untilEpochMillis(moment, headers, nowEpochMillis);
    }
    // Azure sends a bare 0 for "unknown", which is no duration either.
    return number > 0 ? Times.seconds(reset) : Times.duration(reset);
  }

  private static @Nullable Bucket tightest(Names[] candidates, Headers headers, long now) {
    Bucket tightest = null;
    for (Names names : candidates) {
      Bucket bucket = read(names, headers, now);
      // Compared as unsigned, an unknown remainder is the largest.
      if (bucket != null
          && (tightest == null || Long.compareUnsigned(bucket.remaining, tightest.remaining) < 0)) {
        tightest = bucket;
      }
    }
    return tightest;
  }

  private static @Nullable Bucket read(Names names, Headers headers, long now) {
    String limitText = headers.first(names.limit);
    long limit = (long) Times.number(limitText);
    long remaining = (long) Times.number(headers.first(names.remaining));
    // Azure has sent a limit of -1 or 0, with a remainder to match, when it knew neither.
    if (limit <= 0 && (remaining < 0 || (remaining == 0 && limitText != null))) {
      return null;
    }
    long untilFull = untilReset(headers.first(names.reset), headers, now);
    return new Bucket(limit > 0 ? limit : -1, remaining, untilFull);
  }

  /** One look at each name is cheaper than asking for every limit header in turn. */
  private static final class Presence implements BiConsumer<String, String> {
    boolean found;

    @Override
    public void accept(String name, String value) {
      found = found || startsWith(name, "x-ratelimit-") || startsWith(name, "anthropic-ratelimit-");
    }

    private static boolean startsWith(String name, String prefix) {
      return name.regionMatches(true, 0, prefix, 0, prefix.length());
    }
  }
}
