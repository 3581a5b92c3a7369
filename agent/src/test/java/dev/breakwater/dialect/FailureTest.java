package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.NOW;
import static dev.breakwater.dialect.Fixtures.RETRY;
import static dev.breakwater.dialect.Fixtures.headers;
import static dev.breakwater.dialect.Fixtures.utf8;
import static dev.breakwater.dialect.Fixtures.vendor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.config.Policies;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureTest {

  private static final String QUOTA = "{\"error\":{\"code\":\"insufficient_quota\"}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TRANSIENT   | true  | 408 | | |
          TRANSIENT   | true  | 500 | | |
          TRANSIENT   | true  | 502 | | | <html><body>Bad gateway</body></html>
          TRANSIENT   | true  | 520 | | |
          TRANSIENT   | true  | 524 | | |
          UNAVAILABLE | false | 525 | | |
          UNAVAILABLE | false | 526 | | |
          UNAVAILABLE | false | 507 | | |
          RATE_LIMIT  | true  | 429 | | |
          QUOTA       | false | 402 | | |
          ACCESS      | false | 401 | | |
          ACCESS      | false | 403 | | |
          REQUEST     | false | 404 | | | {"error":"model not found"}
          REQUEST     | false | 409 | | |
          REQUEST     | false | 422 | | | {"detail":[{"input":{"code":"insufficient_quota"}}]}
          UNAVAILABLE | false | 503 | | x-should-retry: false |
          RATE_LIMIT  | false | 429 | | x-should-retry: false |
          REQUEST     | true  | 409 | | x-should-retry: true |
          RATE_LIMIT  | true  | 429 | | | {"error":{"code":"rate_limit_exceeded"}}
          RATE_LIMIT  | true  | 429 | | | {"error":{"code":"slow_down"}}
          QUOTA       | false | 429 | | | {"error":{"type":"insufficient_quota","code":null}}
          QUOTA       | false | 429 | | x-should-retry: true | {"error":{"code":"insufficient_quota"}}
          QUOTA       | false | 429 | | | {"error":{"code":"insufficient_quota","message":"cut sh
          QUOTA       | false | 429 | | | {"error":{"code":"credit_balance_exhausted"}}
          QUOTA       | false | 429 | | | {"error":{"code":"organization_spend_limit_exceeded"}}
          QUOTA       | false | 429 | | | {"error":{"code":"project_spend_limit_exceeded"}}
          QUOTA       | false | 429 | | | {"error":{"code":"organization_usage_limit_exceeded"}}
          REQUEST     | false | 429 | | | {"error":{"message":"Request too large for m","code":"rate_limit_exceeded"}}
          TRANSIENT   | true  | 503 | | | {"error":{"code":"server_is_overloaded"}}
          REQUEST     | false | 400 | | | {"error":{"code":"context_length_exceeded"}}
          RATE_LIMIT  | true  | 429 | azure | retry-after: 60 | {"error":{"code":"429"}}
          QUOTA       | false | 429 | azure | retry-after: 86400 |
          RATE_LIMIT  | true  | 429 | openai | retry-after: 86400 |
          QUOTA       | false | 429 | | | {"error":{"message":"Please retry after 86400 seconds."}}
          REQUEST     | false | 400 | azure | | {"error":{"code":"content_filter"}}
          QUOTA       | false | 403 | | | {"statusCode":403,"message":"Token quota is exceeded."}
          TRANSIENT   | true  | 529 | | | {"type":"error","error":{"type":"overloaded_error"}}
          RATE_LIMIT  | true  | 429 | | retry-after: 3 | {"type":"error","error":{"type":"rate_limit_error"}}
          QUOTA       | false | 429 | | | {"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}}
          QUOTA       | false | 402 | | | {"error":{"type":"billing_error"}}
          QUOTA       | false | 400 | | | {"error":{"message":"Your credit balance is too low to go on"}}
          QUOTA       | false | 400 | | | {"error":{"message":"You have reached your specified API usage limits."}}
          REQUEST     | false | 400 | | | {"error":{"message":"prompt is too long"}}
          RATE_LIMIT  | true  | 429 | gemini | | {"error":{"message":"You exceeded your current quota, limit: 10","details":[{"violations":[{"quotaId":"RequestsPerMinute"}]}]}}
          QUOTA       | false | 429 | | | [{"error":{"details":[{"violations":[{"quotaId":"RequestsPerMinute"},{"quotaId":"RequestsPerDay"}]},{"retryDelay":"2s"}]}}]
          QUOTA       | false | 429 | | | {"error":{"message":"Quota exceeded for metric: x, limit: 0, model: m"}}
          RATE_LIMIT  | true  | 429 | | | {"error":{"message":"Quota exceeded, limit: 0.5"}}
          QUOTA       | false | 402 | gemini | | {"error":{"status":"RESOURCE_EXHAUSTED"}}
          QUOTA       | false | 429 | gemini | | {"error":{"code":"quota_exceeded"}}
          RATE_LIMIT  | true  | 429 | | | {"error":{"code":"quota_exceeded"}}
          TRANSIENT   | true  | 499 | gemini | |
          ACCESS      | false | 400 | | | {"error":{"details":[{"reason":"API_KEY_INVALID"}]}}
          RATE_LIMIT  | true  | 429 | vertex | | [{"error":{"message":"Resource exhausted"}}]
          RATE_LIMIT  | true  | 429 | | x-amzn-ErrorType: ThrottlingException | {"message":"Too many tokens"}
          QUOTA       | false | 429 | | x-amzn-ErrorType: ThrottlingException | {"message":"Too many tokens per day"}
          TRANSIENT   | true  | 429 | | x-amzn-ErrorType: ModelNotReadyException:urn:bedrock |
          TRANSIENT   | true  | 424 | | x-amzn-ErrorType: ModelErrorException |
          REQUEST     | false | 424 | | |
          REQUEST     | false | 400 | | x-amzn-ErrorType: ValidationException |
          QUOTA       | false | 400 | | x-amzn-ErrorType: ServiceQuotaExceededException |
          ACCESS      | false | 403 | | x-amzn-ErrorType: AccessDeniedException |
          RATE_LIMIT  | true  | 429 | mistral | | {"object":"error","message":"Service tier capacity exceeded","type":"invalid_request_error"}
          TRANSIENT   | true  | 498 | groq | |
          TRANSIENT   | true  | 498 | | | {"error":{"code":"capacity_exceeded"}}
          REQUEST     | false | 413 | groq | | {"error":{"message":"Request too large","code":"rate_limit_exceeded"}}
          REQUEST     | false | 403 | openrouter | |
          QUOTA       | false | 402 | openrouter | |
          RATE_LIMIT  | true  | 402 | openrouter | retry-after: 2 |
          RATE_LIMIT  | true  | 402 | | | {"error":{"metadata":{"limit_source":"openrouter_in_flight_budget"}}}
          UNAVAILABLE | false | 503 | openrouter | | {"error":{"availability":{"retryable":false}}}
          QUOTA       | false | 429 | | | {"error":{"message":"Rate limit exceeded: free-models-per-day"}}
          QUOTA       | false | 403 | xai | | {"code":"x","error":"Your team has used all available credits"}
          QUOTA       | false | 429 | xai | | {"code":"x","error":"Your team has used all available credits"}
          ACCESS      | false | 400 | xai | | {"code":"x","error":"Incorrect API key provided"}
          REQUEST     | false | 403 | together | |
          RATE_LIMIT  | true  | 429 | together | | {"error":{"type":"dynamic_token_limited"}}
          REQUEST     | false | 498 | cohere | |
          REQUEST     | false | 499 | cohere | |
          TRANSIENT   | true  | 503 | | | {"error":"server busy"}
          REQUEST     | false | 501 | | | {"error":{"code":501,"type":"not_supported_error"}}
          """)
  void classifiesByStatusHeadersAndBody(
      FailureKind kind, boolean retryable, int status, String vendor, String headers, String text) {
    byte[] body = utf8(text);
    Failure failure = Failure.of(vendor(vendor), RETRY, status, headers(headers), body, NOW);
    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure.retryable()).isEqualTo(retryable);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2000        | retry-after: 2 |
          1500        | Retry-After: 1.5 |
          0           | retry-after: 0 |
          -1          | retry-after: 0,120 |
          -1          | retry-after: -1 |
          -1          | retry-after: NaN |
          -1          | retry-after: Infinity |
          -1          | retry-after: 1e3 |
          -1          | retry-after: . |
          -1          | retry-after: Thu, 31 Dec 2026 23:59:00 GMT |
          30000       | retry-after: Fri, 01 Jan 2027 00:00:30 GMT |
          10000       | retry-after: Fri, 01 Jan 2027 00:00:30 GMT & date: Fri, 01 Jan 2027 00:00:20 GMT |
          31536000000 | retry-after: 999999999999999999999999999999 |
          250.5       | retry-after: 9 & retry-after-ms: 250.5 |
          9000        | retry-after: 9 & retry-after-ms: soon |
          250         | x-ms-retry-after-ms: 250 |
          250         | x-amz-retry-after: 250 |
          1000        | retry-after: 1 | {"error":{"details":[{"retryDelay":"46s"}]}}
          2500        | | {"error":{"message":"quota","details":[{"retryDelay":"2.5s"}]}}
          3000        | | {"error":{"availability":{"retry_after":3}}}
          41724       | | {"error":{"message":"Please try again in 41.724s. Visit"}}
          20          | | {"error":{"message":"Please try again in 20ms."}}
          37025700    | | {"error":{"message":"Please retry in 10h17m5.7s."}}
          7000        | | {"error":{"message":"Please retry after 7 seconds."}}
          5000        | | Slow down, and try again in 5s
          -1          | | {"error":{"message":"Please try again in a while"}}
          4000        | x-ratelimit-reset: 4 |
          5000        | x-ratelimit-reset: 1798761605 |
          6000        | x-ratelimit-remaining: 0 & x-ratelimit-reset: 1798761606000 |
          6000        | | {"error":{"metadata":{"headers":{"X-RateLimit-Reset":"1798761606000"}}}}
          592         | x-ratelimit-remaining-tokens: 0 & x-ratelimit-reset-tokens: 592ms |
          20000       | x-ratelimit-limit-requests: 3 & x-ratelimit-remaining-requests: 0 & x-ratelimit-reset-requests: 1m0s |
          -1          | x-ratelimit-remaining-requests: 9 & x-ratelimit-reset-requests: 1m0s |
          """)
  void readsWaitHints(double millis, String headers, String body) {
    long hint = failure(RETRY, 429, headers, utf8(body)).hint();
    assertThat(hint).isEqualTo(millis < 0 ? -1 : Math.round(millis * 1e6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          insufficient_quota | {"error":{"type":"invalid_request_error","code":"insufficient_quota"}}
          rate_limit_error   | {"type":"error","error":{"type":"rate_limit_error"}}
          RESOURCE_EXHAUSTED | {"error":{"code":429,"status":"RESOURCE_EXHAUSTED"}}
          1300               | {"code":"1300"}
          ''                 | {"error":{"code":"sk-abcdef","type":"my_secret_prompt"}}
          ''                 | {"error":{"code":4111111111111111}}
          """)
  void onlyWellKnownCodesAreShown(String code, String body) {
    assertThat(failure(RETRY, 429, "", utf8(body)).code()).isEqualTo(code);
  }

  @Test
  void theUsersStatusListIsExactButTheBodyCanVeto() {
    Policies.Retry given = Fixtures.retry("retry.statuses=409,503");
    assertThat(failure(given, 409, "", utf8("")).retryable()).isTrue();
    assertThat(failure(given, 429, "x-should-retry: true", utf8("")).retryable()).isFalse();
    assertThat(failure(given, 500, "", utf8("")).kind()).isEqualTo(FailureKind.UNAVAILABLE);
    assertThat(failure(given, 503, "", utf8(QUOTA)).retryable()).isFalse();
  }

  @Test
  void readsACompressedBodyThatIsCutShort() {
    byte[] gzip = SampleStreams.gzip(utf8(QUOTA + " ".repeat(5_000_000)));
    Failure failure =
        Failure.of(
            vendor(""),
            RETRY,
            429,
            headers("content-encoding: gzip"),
            Arrays.copyOf(gzip, 300),
            NOW);
    assertThat(failure.kind()).isEqualTo(FailureKind.QUOTA);
  }

  @Test
  void endlessNestingFallsBackToTheStatus() {
    assertThat(failure(RETRY, 429, "", utf8("{\"a\":[".repeat(100_000))))
        .isEqualTo(new Failure(FailureKind.RATE_LIMIT, true, 429, "", -1));
  }

  private static Failure failure(Policies.Retry retry, int status, String headers, byte[] body) {
    return Failure.of(vendor(""), retry, status, headers(headers), body, NOW);
  }
}
