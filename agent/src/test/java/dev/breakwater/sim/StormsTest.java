package dev.breakwater.sim;

import static dev.breakwater.sim.Simulation.ofAgent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.policy.BreakerState;
import dev.breakwater.sim.Weather.Reply;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The storms of the benchmark, in virtual time, so that a change to a policy shows at once. */
@ParameterizedClass
@MethodSource("seeds")
class StormsTest {
  private static final Prompt POISON = new Prompt("m", 10, true);
  private static final Weather POISONED =
      ask -> ask.prompt().poisoned() ? Reply.error(500) : ask.ok();

  @Parameter long seed;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("seeds", 3));
  }

  @Test
  void noise() {
    Results run = ofAgent(seed, Weather.failing(0.123)).load(100, 0, 20).run();
    assertThat(run.lost()).isZero();
    assertThat(run.latency(0.99)).isLessThan(0.4);
    assertThat(run.requestsPerCall()).isLessThan(1.17);
  }

  @Test
  void brownout() {
    Results run = ofAgent(seed, Weather.failing(0.5)).load(30, 0, 20).run();
    assertThat(run.lostShare()).isLessThan(0.0034);
    assertThat(run.latency(0.99)).isLessThan(5);
    assertThat(run.requestsPerCall()).isLessThan(2.2);
  }

  @Test
  void blip() {
    Results run = ofAgent(seed, Weather.down(3, 8)).load(50, 0, 12).run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(503)).isLessThanOrEqualTo(30);
    assertThat(run.startedIn(3, 8).doneAt() - 8).isLessThan(2);
  }

  @Test
  void outage() {
    Results run = ofAgent(seed, Weather.down(2, 27)).load(30, 0, 36).run();
    assertThat(run.answered(503)).isLessThanOrEqualTo(35);
    assertThat(run.startedIn(15, 25).latency(0.5)).isLessThan(0.002);
    assertThat(run.only(Results.Call::isLost).doneAt() - 27).isLessThan(2.5);
  }

  @Test
  void throttle() {
    Results run = ofAgent(seed, Weather.throttle(30, 30, "1")).load(60, 0, 10).run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(429)).isLessThanOrEqualTo(30);
    assertThat(run.doneAt()).isLessThan(21);
  }

  @Test
  void throttleWithoutHints() {
    Results run = ofAgent(seed, Weather.throttle(30, 30, "")).load(60, 0, 10).run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(429)).isLessThanOrEqualTo(60);
    assertThat(run.doneAt()).isLessThan(22);
  }

  @Test
  void aLearnedPaceLiftsWithTheLimit() {
    Weather lifting = Weather.during(0, 10, Weather.throttle(30, 30, "1"));
    Results run = ofAgent(seed, lifting).load(60, 0, 40).run();
    assertThat(run.lost()).isZero();
    assertThat(run.startedIn(20, 40).latency(1)).isLessThan(0.11);
  }

  @Test
  void sibling() {
    Weather oneModelDown = ask -> ask.model().equals("bad") ? Reply.error(503) : ask.ok();
    Results run =
        ofAgent(seed, oneModelDown)
            .load(20, 0, 15, number -> new Prompt(number % 2 == 0 ? "bad" : "good", 10, false))
            .run()
            .only(call -> call.prompt().model().equals("good"));
    assertThat(run.lost()).isZero();
    assertThat(run.latency(1)).isLessThan(0.103);
  }

  @Test
  void deepBrownout() {
    assertThat(ofAgent(seed, Weather.failing(0.7)).load(30, 0, 20).run().lostShare())
        .isLessThan(0.17);
  }

  @Test
  void poisonFromALoneCallerNeverOpensTheBreaker() {
    Simulation simulation = ofAgent(seed, POISONED).oneAtATime(POISON, 15).load(2, 25, 30);
    assertThat(simulation.run().only(call -> !call.prompt().poisoned()).latency(1))
        .isLessThan(0.11);
    assertThat(simulation.breakerChanges()).isEmpty();
  }

  @Test
  void poisonInABurst() {
    Results healthy =
        ofAgent(seed, POISONED)
            .load(2, 0, 20)
            .burst(30, 3.1, POISON)
            .run()
            .only(call -> !call.prompt().poisoned());
    assertThat(healthy.lost()).isZero();
    assertThat(healthy.latency(0.5)).isLessThan(0.11);
    assertThat(healthy.latency(1)).isLessThan(1);
  }

  @Test
  void oneStray429() {
    Results run =
        ofAgent(seed, Weather.during(2, 2.5, ask -> Reply.limited("1")))
            .load(1, 0, 5)
            .burst(100, 5.5, Prompt.PLAIN)
            .run();
    assertThat(run.lost()).isZero();
    assertThat(run.doneAt() - 5.5).isLessThan(1);
  }

  @Test
  void stray429sUnderRisingLoad() {
    Simulation simulation = ofAgent(seed, Weather.stray429s(0.02, "1"));
    for (int step = 1; step <= 10; step++) {
      simulation.load(10 * step, 2 * step - 2, 2 * step);
    }
    Results run = simulation.run();
    assertThat(run.lost()).isZero();
    assertThat(run.only(call -> call.end() < 20.2).calls().size()).isGreaterThan(1078);
  }

  @Test
  void smallBucket() {
    Results run = ofAgent(seed, Weather.throttle(30, 3, "1")).load(60, 0, 10).run();
    assertThat(run.lost()).isZero();
    assertThat(600 / run.doneAt() / 30).isGreaterThan(0.85);
  }

  @Test
  void fixedWindow() {
    Weather vague = ask -> Reply.limited("1");
    Weather truthful = ask -> Reply.limited("" + (int) Math.ceil(12 - ask.at()));
    for (Weather spent : new Weather[] {vague, truthful}) {
      Results run = ofAgent(seed, Weather.during(2, 12, spent)).load(20, 0, 20).run();
      assertThat(run.lost()).isZero();
      assertThat(run.startedIn(0, 12).doneAt() - 12).isLessThan(3);
      assertThat(run.startedIn(15, 20).latency(1)).isLessThan(0.11);
    }
  }

  @Test
  void quietBlip() {
    assertThat(ofAgent(seed, Weather.down(3, 8)).load(2, 0, 12).run().lost()).isZero();
    assertThat(ofAgent(seed, Weather.down(3, 8)).oneAtATime(Prompt.PLAIN, 12).run().lost())
        .isZero();
  }

  @Test
  void quietOutage() {
    for (int end : new int[] {27, 70}) {
      Results steady = ofAgent(seed, Weather.down(2, end)).load(2, 0, end + 9).run();
      Results serial = ofAgent(seed, Weather.down(2, end)).oneAtATime(Prompt.PLAIN, end + 9).run();
      for (Results run : new Results[] {steady, serial}) {
        assertThat(run.latency(1)).isLessThan(12);
        assertThat(run.startedIn(end, end + 9).lost()).isZero();
      }
    }
  }

  @Test
  void slowAnswersInABrownout() {
    Results run = ofAgent(seed, Weather.failing(0.5)).answersIn(5, 30).load(30, 0, 20).run();
    assertThat(run.lostShare()).isLessThan(0.0034);
    assertThat(run.latency(0.99)).isLessThan(36);
  }

  @Test
  void slowAnswersInABlip() {
    Simulation simulation = ofAgent(seed, Weather.down(33, 38)).answersIn(5, 30).load(50, 0, 42);
    Results run = simulation.run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(503)).isLessThan(50);
    assertThat(simulation.breakerChanges().get(0).change().to()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void frail() {
    Results run = ofAgent(seed, Weather.frail(8, 5)).load(70, 0, 30).run();
    assertThat(run.lost()).isZero();
    assertThat(run.requests(sent -> sent.status() == 200 && sent.at() < 20) / (80 * 15.0))
        .isGreaterThan(0.9);
    assertThat(run.answered(503)).isLessThan(run.calls().size() / 10);
  }

  @Test
  void tokens() {
    SplittableRandom sizes = new SplittableRandom(seed);
    Results run =
        ofAgent(seed, Weather.tokenLimit(2_000_000, prompt -> prompt.tokens() * 1.1 + 9))
            .load(
                20,
                0,
                20,
                number -> new Prompt("m", (int) (100 * Math.pow(500, sizes.nextDouble())), false))
            .run();
    double used = run.calls().stream().mapToDouble(call -> call.prompt().tokens() * 1.1).sum();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(429)).isLessThan(run.calls().size() / 50);
    assertThat(used / (2_000_000 * (1 + run.doneAt() / 60))).isGreaterThan(0.9);
  }

  @Test
  void failover() {
    Weather primaryDown =
        ask -> ask.host().equals("primary") ? Weather.down(2, 62).answer(ask) : ask.ok();
    String route =
        """
        provider.a.url=http://primary/v1
        provider.b.url=http://spare/v1
        route.r.match=a/*
        route.r.targets=a/*, b/*
        """;
    Results run = new Simulation(Contender.AGENT, seed, primaryDown, route).load(30, 0, 70).run();
    assertThat(run.lost()).isZero();
    assertThat(run.startedIn(4, 62).latency(0.97)).isLessThan(0.103);
    assertThat(run.requests(sent -> sent.host().equals("spare") && sent.at() > 65)).isZero();
  }
}
