package dev.breakwater.dialect;

import dev.breakwater.http.Headers;
import org.jspecify.annotations.Nullable;

/**
 * The SDK behind a request, as far as its headers tell.
 *
 * @param repeat the SDK marks this request as its own retry
 * @param invocationId the same for all of the SDK's tries at one call of the app's
 */
public record Caller(boolean repeat, @Nullable String invocationId, Sdk sdk) {

  /** SDKs by how they take a refusal, with the statuses that reach the app within two seconds. */
  public enum Sdk {
    /** The official OpenAI and Anthropic SDKs, which obey {@code x-should-retry: false}. */
    STAINLESS(503, 429),
    /** Tries 429 and 503 five times, over as much as half a minute, but not 529. */
    GOOGLE(529, 529),
    /** Backs off for seconds on 429, and may sleep through Retry-After; does not retry 529. */
    AWS(529, 529),
    /** Sleeps through Retry-After three times on 429 and on nearly every 5xx. */
    AZURE(424, 424),
    /** Spring AI on RestClient retries any 5xx for about twenty minutes, and no 4xx. */
    SPRING_AI(429, 429),
    OTHER(503, 429);

    private final int outageStatus;
    private final int pacingStatus;

    Sdk(int outageStatus, int pacingStatus) {
      this.outageStatus = outageStatus;
      this.pacingStatus = pacingStatus;
    }
  }

  private static final int FRAMES_TO_SDK = 50;
  private static final String RETRY_COUNT = "x-stainless-retry-count";
  private static final String AWS_ATTEMPT = "amz-sdk-request";
  private static final String AWS_INVOCATION = "amz-sdk-invocation-id";
  private static final String AZURE_INVOCATION = "x-ms-client-request-id";

  public static Caller of(Headers headers) {
    String id = headers.first(AWS_INVOCATION);
    return new Caller(
        isRepeat(headers), id != null ? id : headers.first(AZURE_INVOCATION), sdkOf(headers));
  }

  /** The time that the SDK says it will wait, in nanoseconds; 0 if it does not say. */
  public static long timeoutOf(Headers headers) {
    String seconds = headers.first("x-stainless-timeout");
    return Math.max(
        0, Times.seconds(seconds != null ? seconds : headers.first("x-server-timeout")));
  }

  public static boolean isRepeat(Headers headers) {
    if (Times.number(headers.first(RETRY_COUNT)) > 0) {
      return true;
    }
    String pairs = headers.first(AWS_ATTEMPT);
    int attempt = pairs == null ? -1 : pairs.indexOf("attempt=");
    if (pairs == null || attempt < 0) {
      return false;
    }
    int end = pairs.indexOf(';', attempt);
    int start = attempt + "attempt=".length();
    return Times.number(pairs.substring(start, end < 0 ? pairs.length() : end)) > 1;
  }

  /** The status for a local refusal: one that reads as temporary, and that the app soon hears. */
  public int refusalStatus(boolean pacing) {
    return pacing ? sdk.pacingStatus : sdk.outageStatus;
  }

  /**
   * Whether the current thread's call comes from Feign, which by default repeats a call four times
   * if its error has a {@code Retry-After}, and sleeps through each. No header tells, but it calls
   * its client directly.
   */
  public static boolean isFeign() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.limit(FRAMES_TO_SDK).anyMatch(at -> at.getClassName().startsWith("feign.")));
  }

  private static Sdk sdkOf(Headers headers) {
    if (headers.first(RETRY_COUNT) != null) {
      return Sdk.STAINLESS;
    }
    if (headers.first("x-goog-api-client") != null) {
      return Sdk.GOOGLE;
    }
    if (headers.first(AWS_ATTEMPT) != null || headers.first(AWS_INVOCATION) != null) {
      return Sdk.AWS;
    }
    if (headers.first(AZURE_INVOCATION) != null) {
      return Sdk.AZURE;
    }
    // Spring AI's Anthropic client has no mark, so any unofficial one has to be taken for it.
    String agent = headers.first("user-agent");
    boolean spring = agent != null && agent.contains("spring-ai");
    return spring || headers.first("anthropic-version") != null ? Sdk.SPRING_AI : Sdk.OTHER;
  }
}
