package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.NOW;
import static dev.breakwater.dialect.Fixtures.headers;
import static dev.breakwater.dialect.Fixtures.post;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.dialect.RateLimits.Bucket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadersMeaningTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          requests | 500 | 499 | 179560 | x-ratelimit-limit-requests: 500 & x-ratelimit-remaining-requests: 499 & x-ratelimit-reset-requests: 2m59.56s
          tokens   | -1  | 7   | 3600000 | X-RateLimit-Remaining-Tokens: 7 & x-ratelimit-reset-tokens: 1h0m0s
          tokens   | 90  | 5   | -1     | x-ratelimit-remaining-tokens: 70 & x-ratelimit-limit-project-tokens: 90 & x-ratelimit-remaining-project-tokens: 5
          requests | -1  | 3   | 10000  | x-ratelimit-remaining-requests: 3 & x-ratelimit-reset-requests: 10
          requests | -1  | 3   | -1     | x-ratelimit-limit-requests: -1 & x-ratelimit-remaining-requests: 3 & x-ratelimit-reset-requests: 0
          requests | 50  | 1   | 2000   | anthropic-ratelimit-requests-limit: 50 & anthropic-ratelimit-requests-remaining: 1 & anthropic-ratelimit-requests-reset: 2027-01-01T01:00:02Z & date: Fri, 01 Jan 2027 01:00:00 GMT
          tokens   | -1  | 40  | -1     | anthropic-ratelimit-tokens-remaining: 50 & anthropic-ratelimit-input-tokens-remaining: 40 & anthropic-ratelimit-output-tokens-remaining: 1
          requests | 60  | 59  | -1     | x-ratelimit-limit-req-minute: 60 & x-ratelimit-remaining-req-minute: 59
          tokens   | 900 | 800 | -1     | x-ratelimit-limit-tokens-minute: 900 & x-ratelimit-remaining-tokens-minute: 800
          requests | 20  | 0   | 6000   | X-RateLimit-Limit: 20 & X-RateLimit-Remaining: 0 & X-RateLimit-Reset: 1798761606000
          """)
  void readsLimitHeaders(String what, long limit, long remaining, long millis, String headers) {
    Bucket bucket = new Bucket(limit, remaining, millis < 0 ? -1 : millis * 1_000_000);
    assertThat(RateLimits.of(headers(headers), NOW))
        .isEqualTo(
            what.equals("tokens") ? new RateLimits(null, bucket) : new RateLimits(bucket, null));
  }

  @ParameterizedTest
  @CsvSource({
    "content-type: application/json",
    "x-ratelimit-limit-tokens: -1 & x-ratelimit-remaining-tokens: -1",
    "x-ratelimit-limit-tokens: 0 & x-ratelimit-remaining-tokens: 0",
    "x-ratelimit-remaining-requests: many"
  })
  void unknownLimitsAreNone(String headers) {
    assertThat(RateLimits.of(headers(headers), NOW)).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false |    | 0     | 503 | 429 |
          false |    | 600   | 503 | 429 | X-Stainless-Retry-Count: 0 & X-Stainless-Timeout: 600 & anthropic-version: 1
          true  |    | 0     | 503 | 429 | X-Stainless-Retry-Count: 2 & User-Agent: spring-ai
          false |    | 2     | 529 | 529 | x-goog-api-client: google-genai-sdk & X-Server-Timeout: 2
          false | i1 | 0     | 529 | 529 | amz-sdk-request: attempt=1; max=3 & amz-sdk-invocation-id: i1
          true  | i1 | 0     | 529 | 529 | amz-sdk-request: ttl=1; attempt=10 & amz-sdk-invocation-id: i1
          false | z  | 0     | 424 | 424 | x-ms-client-request-id: z
          false |    | 0     | 429 | 429 | User-Agent: spring-ai
          false |    | 0     | 429 | 429 | anthropic-version: 2023-06-01
          false |    | 0     | 503 | 429 | User-Agent: langchain4j-openai & X-Stainless-Timeout: never
          """)
  void tellsTheSdk(boolean repeat, String id, long seconds, int open, int pacing, String headers) {
    Caller caller = Caller.of(headers(headers));
    assertThat(caller).isEqualTo(new Caller(repeat, id, caller.sdk()));
    assertThat(Caller.timeoutOf(headers(headers))).isEqualTo(seconds * Times.SECOND);
    assertThat(List.of(caller.refusalStatus(false), caller.refusalStatus(true)))
        .containsExactly(open, pacing);
  }

  @Test
  void fingerprintsTellCredentialsApartWhereverTheyAre() {
    List<Long> prints =
        List.of(
            fingerprint("/", "Authorization: Bearer k1"),
            fingerprint("/", "Authorization: Bearer k2"),
            fingerprint("/", "Authorization: Bearer k1 & OpenAI-Project: p"),
            fingerprint("/", "x-api-key: k3"),
            fingerprint("/", "api-key: k4"),
            fingerprint("/", "x-goog-api-key: k5"),
            fingerprint("/?alt=sse&key=k6", ""));
    assertThat(prints).doesNotHaveDuplicates().doesNotContain(0L);
    assertThat(fingerprint("/other", "x-api-key: k1")).isEqualTo(prints.get(0));
    assertThat(fingerprint("/?monkey=1", "accept: */*")).isZero();
  }

  @Test
  void aSignatureIsKnownByItsAccessKeyAlone() {
    String scheme = "Authorization: AWS4-HMAC-SHA256 Credential=";
    assertThat(fingerprint("/", scheme + "AKIA1/20270101/r/bedrock, Signature=aa"))
        .isEqualTo(fingerprint("/", scheme + "AKIA1/20270102/r/bedrock, Signature=bb"))
        .isNotEqualTo(fingerprint("/", scheme + "AKIA2/20270101/r/bedrock, Signature=aa"));
  }

  private static long fingerprint(String url, String headers) {
    return Credentials.fingerprint(post(url, headers, ""));
  }
}
