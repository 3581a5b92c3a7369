package dev.breakwater.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.sim.Weather.Reply;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** How long calls wait and how often they are sent, through the whole loop. */
class WaitsTest {

  @Property(tries = 100, seed = "1")
  void noCallIsResentBeforeItsHintOrTheMinimumDelay(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int rate, @ForAll boolean tuned) {
    Map<Prompt, Double> notBefore = new HashMap<>();
    Weather strict =
        ask -> {
          assertThat(ask.at()).isGreaterThanOrEqualTo(notBefore.getOrDefault(ask.prompt(), 0.0));
          double hint = ask.dice().nextBoolean() ? 0 : ask.dice().nextInt(3000) / 1000.0;
          notBefore.put(ask.prompt(), ask.at() + Weather.FAILURE_TIME + Math.max(hint, 0.025));
          int status = new int[] {200, 200, 429, 503, 503}[ask.dice().nextInt(5)];
          Map<String, String> headers = hint == 0 ? Map.of() : Map.of("retry-after", "" + hint);
          return new Reply(status, headers, Weather.FAILURE_TIME);
        };
    Results run =
        new Simulation(Contender.AGENT, seed, strict, tuned ? "retry.max-delay=200ms" : "")
            .load(rate, 0, 40.0 / rate, number -> new Prompt("m", number, false))
            .run();
    assertThat(run.requestsPerCall()).isGreaterThan(1);
  }

  @Test
  void theBudgetKeepsRetriesInProportionToSuccesses() {
    Results run =
        new Simulation(Contender.AGENT, 1, Weather.failing(0.5), "retry.budget=0.2")
            .load(100, 0, 100)
            .run();
    long retries = (long) run.requests().size() - run.calls().size();
    long earned = run.answered(200) / 5;
    // On top come the reserve of 50 and two a second.
    assertThat(retries).isBetween(earned, earned + 252);
  }

  @Test
  void aLoneCallGivesUpOnASilentTargetWhenTheHoldEnds() {
    Results run = Simulation.ofAgent(1, Weather.failing(1)).burst(1, 0, Prompt.PLAIN).run();
    assertThat(run.requests()).hasSize(12);
    assertThat(run.doneAt()).isBetween(10.0, 10.1);
  }

  @Test
  void slowFailuresStillGetThreeAttempts() {
    Results run =
        Simulation.ofAgent(1, ask -> new Reply(504, Map.of(), 15)).burst(1, 0, Prompt.PLAIN).run();
    assertThat(run.requests()).hasSize(3);
  }

  @Test
  void timingThatTheUserGaveIsKeptToTheLetter() {
    String settings = "retry.max-attempts=5\nretry.base-delay=1s\nretry.jitter=none";
    Results run =
        new Simulation(Contender.AGENT, 1, Weather.failing(1), settings)
            .burst(1, 0, Prompt.PLAIN)
            .run();
    assertThat(run.requests())
        .extracting(sent -> Math.round(sent.at()))
        .containsExactly(0L, 1L, 3L, 7L, 15L);
  }

  @Test
  void anSdksRepeatsOfABrokenConnectionShareTheAllowance() {
    Results run =
        new Simulation(Contender.OPENAI_JAVA_ON_AGENT, 1, ask -> Reply.error(0), "")
            .burst(1, 0, Prompt.PLAIN)
            .run();
    assertThat(run.requests()).hasSize(3);
    assertThat(run.calls().get(0).status()).isZero();
  }
}
