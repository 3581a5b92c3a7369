package dev.breakwater.policy;

import static dev.breakwater.policy.BreakerState.CLOSED;
import static dev.breakwater.policy.BreakerState.FORCED_CLOSED;
import static dev.breakwater.policy.BreakerState.FORCED_OPEN;
import static dev.breakwater.policy.BreakerState.HALF_OPEN;
import static dev.breakwater.policy.BreakerState.OPEN;
import static dev.breakwater.policy.Ticket.State.GRANTED;
import static dev.breakwater.policy.Ticket.State.REFUSED;
import static dev.breakwater.policy.Ticket.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BreakerTest {

  private static Rig classic() throws IOException {
    return new Rig(Files.readString(Path.of("../docs/examples/classic.properties")));
  }

  @Test
  void theClassicFileGivesTheTextbookMachine() throws IOException {
    Rig rig = classic();
    rig.failInARow(4);
    assertThat(rig.gate.state()).isEqualTo(CLOSED);
    rig.failInARow(1);
    rig.time.advance(29.9);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);

    rig.time.advance(0.1);
    List<Ticket> probes = Stream.generate(rig::enter).limit(4).toList();
    assertThat(probes)
        .extracting(Ticket::state)
        .containsExactly(GRANTED, GRANTED, GRANTED, REFUSED);
    rig.time.advance(5);
    rig.succeed(probes.get(0));
    rig.succeed(probes.get(1));
    assertThat(rig.gate.state()).isEqualTo(HALF_OPEN);
    rig.succeed(probes.get(2));
    assertThat(rig.changes).extracting(BreakerChange::to).containsExactly(OPEN, HALF_OPEN, CLOSED);
  }

  @Test
  void aFailedProbeReopensItForTheWholeTime() throws IOException {
    Rig rig = classic();
    rig.failInARow(5);
    rig.time.advance(30);
    rig.succeed(rig.enter());
    rig.fail(rig.enter());
    rig.time.advance(29.9);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);
    rig.time.advance(0.1);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
  }

  @Test
  void aSuccessEndsARunAndARateLimitDoesNotCount() throws IOException {
    Rig rig = classic();
    rig.failInARow(4);
    rig.succeed(rig.enter());
    rig.failInARow(4);
    rig.gate.rateLimited(rig.enter(), -1, rig.time.now());
    assertThat(rig.gate.state()).isEqualTo(CLOSED);
    rig.failInARow(1);
    assertThat(rig.gate.state()).isEqualTo(OPEN);
  }

  @Test
  void aProbeThatNeverReturnsLosesItsPermit() {
    Rig rig = new Rig("breaker.failure-threshold=1\nbreaker.open-duration=1s\nbreaker.hold=0s");
    rig.failInARow(1);
    rig.time.advance(1);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);
    rig.time.advance(10);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
  }

  @Test
  void quickFailuresAmongSlowAnswersAreNotInARow() {
    Rig rig = new Rig("");
    for (int i = 0; i < 100; i++) {
      rig.enter();
      rig.failInARow(1);
    }
    assertThat(rig.gate.state()).isEqualTo(CLOSED);
  }

  @Test
  void slowAnswersFromBeforeAnOutageDoNotHideIt() {
    Rig rig = new Rig("breaker.failure-threshold=5");
    List<Ticket> earlier = Stream.generate(rig::enter).limit(5).toList();
    for (Ticket slow : earlier) {
      rig.succeed(slow);
      rig.failInARow(1);
    }
    assertThat(rig.gate.state()).isEqualTo(OPEN);
  }

  @Test
  void theRateRuleWaitsForAFullWindow() {
    Rig rig = new Rig("breaker.failure-rate=50%\nbreaker.window=10");
    for (int i = 0; i < 5; i++) {
      assertThat(rig.gate.state()).isEqualTo(CLOSED);
      rig.failInARow(1);
      rig.succeed(rig.enter());
    }
    assertThat(rig.gate.state()).isEqualTo(OPEN);
  }

  @Test
  void slowAnswersCountAsFailuresWhereAsked() {
    Rig rig = new Rig("breaker.failure-threshold=2\nbreaker.slow-call=1s");
    for (double took : new double[] {2, 0.5, 2, 2}) {
      assertThat(rig.gate.state()).isEqualTo(CLOSED);
      Ticket ticket = rig.enter();
      rig.time.advance(took);
      rig.succeed(ticket);
    }
    assertThat(rig.gate.state()).isEqualTo(OPEN);
  }

  @Test
  void anOutageLongAgoDoesNotRefuseABurstToday() {
    Rig rig = new Rig("");
    rig.failInARow(8);
    assertThat(rig.gate.state()).isEqualTo(OPEN);
    rig.time.advance(3600);
    List<Ticket> burst = Stream.generate(rig::enter).limit(100).toList();
    rig.time.advance(2);
    assertThat(burst).extracting(Ticket::state).containsOnly(GRANTED);
  }

  @Test
  void heldCallsAreReleasedInOrderAndGradually() {
    Rig rig = new Rig("breaker.failure-threshold=1\nbreaker.open-duration=1s");
    rig.failInARow(1);
    List<Ticket> held = Stream.generate(rig::enter).limit(20).toList();
    rig.time.advance(1);
    rig.succeed(held.get(0));
    assertThat(held.subList(1, 5)).extracting(Ticket::state).containsOnly(GRANTED);
    assertThat(held.subList(5, 20)).extracting(Ticket::state).containsOnly(WAITING);
  }

  @Test
  void aProbeThatHangsDoesNotPutOffTheNext() {
    Rig rig =
        new Rig(
            "breaker.failure-threshold=1\nbreaker.open-duration=1s\nbreaker.half-open-max-calls=2");
    rig.failInARow(1);
    List<Ticket> held = Stream.generate(rig::enter).limit(3).toList();
    rig.time.advance(1);
    rig.fail(held.get(1));
    rig.time.advance(2);
    assertThat(held.get(2).state()).isEqualTo(GRANTED);
  }

  @Test
  void anOutageOfTimeoutsIsFollowedByAsQuickAReleaseAsAnyOther() {
    Rig rig = new Rig("breaker.failure-threshold=1");
    Ticket timedOut = rig.enter();
    rig.time.advance(60);
    rig.fail(timedOut);
    rig.time.advance(1);
    rig.succeed(rig.enter());
    List<Ticket> slow = Stream.generate(rig::enter).limit(100).toList();
    rig.time.advance(5);
    assertThat(slow).extracting(Ticket::state).containsOnly(GRANTED);
  }

  @Test
  void onlyAnOperatorEndsAForcedState() {
    Rig rig = new Rig("breaker.failure-threshold=1");
    rig.gate.force(FORCED_CLOSED);
    rig.failInARow(20);
    assertThat(rig.gate.state()).isEqualTo(FORCED_CLOSED);
    rig.gate.force(FORCED_OPEN);
    rig.time.advance(3600);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);
    rig.gate.force(CLOSED);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
  }
}
