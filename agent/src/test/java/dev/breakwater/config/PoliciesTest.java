package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.millis;
import static dev.breakwater.config.Fixtures.policies;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoliciesTest {

  @Test
  void anEmptyFileMeansTheDefaults() {
    Settings settings = Settings.parse("");
    assertThat(settings.mode()).isEqualTo(Mode.ENFORCE);
    assertThat(settings.logLevel()).isEqualTo(LogLevel.INFO);
    assertThat(settings.refusalStatus()).isZero();
    assertThat(settings.model("openai", "gpt-4o")).isEqualTo(new Model(Double.NaN, Double.NaN, 1));
    assertThat(settings.policies("openai", "gpt-4o"))
        .isEqualTo(
            new Policies(
                new Policies.Retry(
                    12,
                    3,
                    millis(60_000),
                    millis(100),
                    millis(25),
                    millis(8000),
                    2,
                    Policies.Jitter.FULL,
                    0.3,
                    Set.of(408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524, 529),
                    false,
                    8,
                    false),
                new Policies.Breaker(
                    0, 0, 20, 0, millis(250), millis(2000), false, 1, 1, millis(10_000)),
                new Policies.Limit(0, 0, 0, 1000, 100, 32 << 20),
                new Policies.Timeout(0, 0, 0),
                false,
                new Policies.Health(0, millis(5000), "models"),
                new Policies.Fault(0, 503, 0)));
  }

  @Test
  void everyKeyReachesItsOwnField() {
    assertThat(
            policies(
                """
        retry.max-attempts=2
        retry.max-billed-attempts=4
        retry.max-elapsed=2m
        retry.base-delay=1.5s
        retry.min-delay=7ms
        retry.max-delay=9s
        retry.multiplier=3
        retry.jitter=equal
        retry.jitter-factor=10%
        retry.statuses=429, 502 - 503
        retry.budget=0.5
        breaker.failure-threshold=6
        breaker.failure-rate=50%
        breaker.window=40
        breaker.slow-call=11s
        breaker.open-duration=12s
        breaker.half-open-max-calls=13
        breaker.success-threshold=14
        breaker.hold=15s
        limit.requests-per-minute=16
        limit.tokens-per-minute=1,000,000
        limit.max-concurrent=17
        limit.max-waiting=18
        limit.max-blocked-threads=19
        limit.max-replay-body=1GiB
        timeout.attempt=20s
        timeout.first-token=21s
        timeout.stream-idle=22s
        stream.mode=buffered
        health.interval=23s
        health.timeout=24s
        health.probe=/Ping
        fault.error-rate=25%
        fault.status=529
        fault.delay=26s
        """))
        .isEqualTo(
            new Policies(
                new Policies.Retry(
                    2,
                    4,
                    millis(120_000),
                    millis(1500),
                    millis(7),
                    millis(9000),
                    3,
                    Policies.Jitter.EQUAL,
                    0.1,
                    Set.of(429, 502, 503),
                    true,
                    0.5,
                    true),
                new Policies.Breaker(
                    6,
                    0.5,
                    40,
                    millis(11_000),
                    millis(12_000),
                    millis(12_000),
                    true,
                    13,
                    14,
                    millis(15_000)),
                new Policies.Limit(16, 1e6, 17, 18, 19, 1 << 30),
                new Policies.Timeout(millis(20_000), millis(21_000), millis(22_000)),
                true,
                new Policies.Health(millis(23_000), millis(24_000), "/Ping"),
                new Policies.Fault(0.25, 529, millis(26_000))));
  }

  @Test
  void aModelBeatsItsProviderWhichBeatsTheGlobalValue() {
    Settings settings =
        Settings.parse(
            """
        retry.max-attempts=2
        provider.openrouter.retry.max-attempts=3
        model.gpt-4.1.id=OpenRouter/openai/GPT-4.1
        model.gpt-4.1.retry.max-attempts=4
        model.gpt-4.1.price.input=2
        model.gpt-4.1.price.output=8
        model.gpt-4.1.weight=3
        """);
    assertThat(settings.policies("groq", "openai/GPT-4.1").retry().maxAttempts()).isEqualTo(2);
    assertThat(settings.policies("openrouter", "openai/gpt-4.1").retry().maxAttempts())
        .isEqualTo(3);
    assertThat(settings.policies("openrouter", "openai/GPT-4.1").retry().maxAttempts())
        .isEqualTo(4);
    assertThat(settings.model("openrouter", "openai/GPT-4.1")).isEqualTo(new Model(2, 8, 3));
  }

  @ParameterizedTest
  @CsvSource({
    "retry.base-delay=10ms, 10, 10, 8000",
    "retry.base-delay=20s, 25, 20000, 20000",
    "retry.min-delay=1s, 1000, 1000, 8000",
    "retry.max-delay=10ms, 10, 10, 10",
    "retry.min-delay=1s;retry.base-delay=50ms, 50, 50, 8000",
    "retry.max-delay=1s;retry.base-delay=2s, 25, 1000, 1000",
    "retry.max-delay=1s;provider.openai.retry.base-delay=2s, 25, 2000, 2000",
    "retry.max-delay=1s;provider.openai.retry.min-delay=2s, 2000, 2000, 2000"
  })
  void delaysYieldToWhatWasGiven(String lines, long min, long base, long max) {
    Policies.Retry retry = policies(lines.replace(';', '\n')).retry();
    assertThat(List.of(retry.minDelay(), retry.baseDelay(), retry.maxDelay()))
        .containsExactly(millis(min), millis(base), millis(max));
  }

  @Test
  void effectiveSettingsShowWhatIsInForce() {
    assertThat(
            Settings.parse("Retry.Base_Delay=0.01 S\nprovider.groq.timeout.attempt=1m").effective())
        .containsEntry("retry.base-delay", "10ms")
        .containsEntry("retry.min-delay", "10ms")
        .containsEntry("mode", "enforce")
        .containsEntry("timeout.attempt", "off")
        .containsEntry("provider.groq.timeout.attempt", "60s");
  }

  @Test
  void effectiveSettingsLoadAgain() {
    Map<String, String> defaults = Settings.parse("").effective();
    List<String> lines = defaults.entrySet().stream().map(Object::toString).toList();
    assertThat(Settings.parse(String.join("\n", lines)).effective()).isEqualTo(defaults);
  }
}
