package dev.breakwater.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.breakwater.config.Policies;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {

  @ParameterizedTest
  @CsvSource({
    "none, 4, 4",
    "full, 0.025, 4",
    "equal, 2, 4",
    "proportional, 2.8, 5.2",
    "additive, 4, 4.3",
    "decorrelated, 1, 6"
  })
  void theThirdDelayFromOneSecondSpans(String jitter, double least, double most) {
    Policies.Retry retry = Rig.policies("retry.base-delay=1s\nretry.jitter=" + jitter).retry();
    SplittableRandom dice = new SplittableRandom(1);
    LongSummaryStatistics delays =
        LongStream.generate(() -> Backoff.delay(retry, 3, 2 * Scheduler.SECOND, dice))
            .limit(10_000)
            .summaryStatistics();
    assertThat(delays.getMin() / 1e9).isCloseTo(least, within(0.01));
    assertThat(delays.getMax() / 1e9).isCloseTo(most, within(0.01));
  }

  @Property(tries = 300, seed = "1")
  void everyDelayLiesBetweenTheMinimumAndTheMaximum(
      @ForAll Policies.Jitter jitter,
      @ForAll @IntRange(min = 1, max = 100_000) int failure,
      @ForAll long seed) {
    Policies.Retry retry = Rig.policies("retry.jitter-factor=1\nretry.jitter=" + jitter).retry();
    assertThat(Backoff.delay(retry, failure, seed >>> 1, new SplittableRandom(seed)))
        .isBetween(retry.minDelay(), retry.maxDelay());
  }
}
