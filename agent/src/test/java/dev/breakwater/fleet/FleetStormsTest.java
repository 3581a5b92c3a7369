package dev.breakwater.fleet;

import static dev.breakwater.policy.BreakerState.CLOSED;
import static dev.breakwater.policy.BreakerState.FORCED_CLOSED;
import static dev.breakwater.policy.BreakerState.FORCED_OPEN;
import static dev.breakwater.policy.BreakerState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.policy.BreakerState;
import dev.breakwater.sim.Prompt;
import dev.breakwater.sim.Results;
import dev.breakwater.sim.Weather;
import dev.breakwater.sim.Weather.Reply;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Several JVMs in virtual time, with the real rounds of reports between them. */
@ParameterizedClass
@MethodSource("seeds")
class FleetStormsTest {
  private static final Weather FAIR = Weather.Ask::ok;
  private static final String CLASSIC =
      "breaker.failure-threshold=3\nbreaker.hold=0s\nbreaker.open-duration=1h";

  @Parameter long seed;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("seeds", 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 16})
  void aThrottleIsFoundOnceForAll(int size) {
    Results alone = throttled(size).run();
    Results shared = throttled(size).sharing().run();
    assertThat(shared.lost()).isZero();
    assertThat(shared.doneAt()).isLessThan(21.2);
    assertThat(shared.answered(429)).isLessThanOrEqualTo(alone.answered(429) / 2);
  }

  @Test
  void eachJvmKeepsItsPaceWhileTheBoardIsAway() {
    Results run = throttled(4).sharing().boardDown(5, 9).run();
    assertThat(run.lost()).isZero();
    assertThat(run.doneAt()).isLessThan(21.2);
  }

  @Test
  void aBucketTooSmallToShareLosesNoCalls() {
    var fleet = new SimulatedFleet(seed, 16, Weather.throttle(30, 3, "1"));
    assertThat(fleet.load(60, 0, 10).sharing().run().lostShare()).isLessThan(0.01);
  }

  @Test
  void stray429sSetNoPace() {
    var fleet = new SimulatedFleet(seed, 4, Weather.stray429s(0.02, "1"));
    Results run = fleet.load(10, 0, 5).load(100, 5, 25).sharing().run();
    assertThat(run.lost()).isZero();
    assertThat(run.latency(0.5)).isLessThan(0.11);
  }

  @Test
  void aConfiguredLimitIsDividedByDemand() {
    Weather limit = Weather.throttle(30, 30, "1");
    var fleet = new SimulatedFleet(seed, 4, "limit.requests-per-minute=1800", unused -> limit);
    fleet.load(8, 0, 10).jvm(1).load(52, 0, 5);
    fleet.jvm(2).load(52, 5, 10);
    Results run = fleet.sharing().run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(429)).isZero();
    assertThat(run.doneAt()).isLessThan(21.2);
  }

  @Test
  void aLimitInHeadersIsDivided() {
    Supplier<SimulatedFleet> fleet =
        () -> {
          var made = new SimulatedFleet(seed, 4, Weather.tokenLimit(120_000, Prompt::tokens));
          for (int i = 0; i < 4; i++) {
            made.jvm(i).load(2, i / 8.0, 30, number -> new Prompt("m", 1000, false));
          }
          return made;
        };
    Results alone = fleet.get().run();
    Results shared = fleet.get().sharing().run();
    assertThat(shared.lost()).isZero();
    assertThat(shared.doneAt()).isLessThan(66);
    assertThat(shared.answered(429)).isLessThanOrEqualTo(alone.answered(429) / 2);
  }

  @Test
  void aHintToOneJvmHoldsTheOthers() {
    var fleet = new SimulatedFleet(seed, 2, Weather.during(1, 6, ask -> Reply.limited("5")));
    fleet.jvm(0).burst(1, 1, Prompt.PLAIN);
    fleet.jvm(1).burst(1, 0, Prompt.PLAIN).load(2, 1.5, 5);
    Results run = fleet.sharing().run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(429)).isOne();
  }

  @Test
  void aLongHintDoesNotHoldAJvmWhoseOwnCallsPass() {
    Weather limited = Weather.during(1, 50, ask -> Reply.limited("50"));
    var fleet = new SimulatedFleet(seed, 2, "", jvm -> jvm == 0 ? limited : FAIR);
    fleet.jvm(0).burst(1, 1, Prompt.PLAIN);
    fleet.jvm(1).load(50, 0, 10);
    assertThat(fleet.sharing().jvm(1).run().latency(1)).isLessThan(1.5);
  }

  @Test
  void spentQuotaSteersTheOthersRoutes() {
    String route = "route.r.match=primary:80/m\nroute.r.targets=primary:80/m, primary:80/spare";
    Weather spent = ask -> ask.at() > 1 && ask.model().equals("m") ? Reply.error(402) : ask.ok();
    var fleet = new SimulatedFleet(seed, 4, route, unused -> spent).load(4, 0, 1).load(20, 3, 5);
    fleet.jvm(0).burst(1, 2, Prompt.PLAIN);
    Results run = fleet.sharing().run();
    assertThat(run.lost()).isZero();
    assertThat(run.answered(402)).isOne();
  }

  @Test
  void anOutageOpensTheOthersAndItsEndClosesThem() {
    var fleet = new SimulatedFleet(seed, 4, Weather.down(2, 6)).load(4, 0, 1).sharing();
    fleet.jvm(0).load(50, 2, 8);
    fleet.time.advance(2.6);
    assertThat(states(fleet).subList(1, 4)).containsOnly(OPEN);
    fleet.time.advance(5);
    assertThat(states(fleet)).containsOnly(CLOSED);
    assertThat(fleet.run().lost()).isZero();
  }

  @Test
  void theFleetProbesAboutAsOftenAsOneJvm() {
    Results run = new SimulatedFleet(seed, 8, Weather.down(2, 42)).load(80, 0, 46).sharing().run();
    assertThat(run.requests(sent -> sent.at() > 20 && sent.at() < 40)).isBetween(8L, 12L);
    assertThat(run.only(Results.Call::isLost).doneAt() - 42).isLessThan(2.6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", CLASSIC})
  void aJvmThatIsCutOffCostsTheOthersNoCall(String settings) {
    var fleet = new SimulatedFleet(seed, 4, settings, jvm -> jvm == 0 ? Weather.down(2, 99) : FAIR);
    fleet.load(4, 0, 1).sharing();
    fleet.jvm(0).load(20, 2, 30);
    fleet.jvm(1).burst(50, 20, Prompt.PLAIN);
    Results run = fleet.jvm(1).run();
    assertThat(run.lost()).isZero();
    assertThat(run.latency(1)).isLessThan(0.25);
    assertThat(fleet.jvm(1).breakerChanges()).hasSize(3);
    assertThat(states(fleet).subList(1, 4)).containsOnly(CLOSED);
  }

  @Test
  void aJvmThatIsCutOffCannotHideARecovery() {
    var fleet = new SimulatedFleet(seed, 4, "", jvm -> Weather.down(2, jvm == 0 ? 99 : 20));
    Results run = fleet.load(40, 0, 30).sharing().jvm(1).run();
    assertThat(run.only(Results.Call::isLost).doneAt() - 20).isLessThan(4.6);
  }

  @Test
  void anOrderHoldsForAllUntilAnyOfThemIsGivenAnother() {
    var fleet = new SimulatedFleet(seed, 4, FAIR).load(4, 0, 1).sharing().boardDown(10, 20);
    fleet.time.advance(2);
    fleet.gate(0).force(FORCED_OPEN);
    fleet.time.advance(0.5);
    assertThat(states(fleet)).containsOnly(FORCED_OPEN);
    fleet.time.advance(12);
    fleet.gate(2).force(FORCED_CLOSED);
    fleet.time.advance(1);
    assertThat(states(fleet)).containsExactly(FORCED_OPEN, FORCED_OPEN, FORCED_CLOSED, FORCED_OPEN);
    fleet.time.advance(6);
    assertThat(states(fleet)).containsExactly(CLOSED, CLOSED, FORCED_CLOSED, CLOSED);
  }

  @Test
  void aHealthyFleetOnlySaysThatItIsThere() {
    var fleet = new SimulatedFleet(seed, 4, FAIR).load(40, 0, 10).sharing();
    fleet.time.advance(19);
    assertThat(fleet.posts).hasSize(16).allSatisfy(post -> assertThat(post).hasSize(2));
  }

  private SimulatedFleet throttled(int size) {
    return new SimulatedFleet(seed, size, Weather.throttle(30, 30, "1")).load(60, 0, 10);
  }

  private static List<BreakerState> states(SimulatedFleet fleet) {
    return IntStream.range(0, 4).mapToObj(jvm -> fleet.gate(jvm).state()).toList();
  }
}
