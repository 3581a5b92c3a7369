package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;
import static dev.breakwater.policy.Ticket.State.GRANTED;
import static dev.breakwater.policy.Ticket.State.REFUSED;
import static dev.breakwater.policy.Ticket.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PacerTest {

  @Test
  void aHintPausesItsOwnCredentialOnly() {
    Rig rig = new Rig("");
    rig.gate.rateLimited(rig.enter(1, 60), 2 * SECOND, rig.time.now());
    Ticket sameKey = rig.enter(1, 60);
    assertThat(rig.enter(2, 60).state()).isEqualTo(GRANTED);
    assertThat(rig.enter(1, 1).refusal()).isEqualTo(Refusal.RATE_LIMIT);
    rig.time.advance(1.999);
    assertThat(sameKey.state()).isEqualTo(WAITING);
    rig.time.advance(0.001);
    assertThat(sameKey.state()).isEqualTo(GRANTED);
  }

  @Test
  void aDayLongHintRefusesAtOnceAndIsProbedAfterAMinute() {
    Rig rig = new Rig("");
    rig.gate.rateLimited(rig.enter(), 86_400 * SECOND, rig.time.now());
    rig.time.advance(59);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);
    rig.time.advance(1);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
    assertThat(rig.enter().state()).isEqualTo(WAITING);
  }

  @Test
  void aConfiguredPaceServesInOrderAndRefusesAtOnceWhatCannotBeServedInTime() {
    Rig rig = new Rig("limit.requests-per-minute=60");
    List<Ticket> calls = Stream.generate(() -> rig.enter(1, 3.5)).limit(5).toList();
    assertThat(calls)
        .extracting(Ticket::state)
        .containsExactly(GRANTED, WAITING, WAITING, WAITING, REFUSED);
    rig.time.advance(2);
    assertThat(calls)
        .extracting(Ticket::state)
        .containsExactly(GRANTED, GRANTED, GRANTED, WAITING, REFUSED);
  }

  @Test
  void attemptsThatFailDoNotUseUpAReportedLimit() {
    Rig rig = new Rig("breaker.failure-threshold=100");
    Ticket first = rig.enter();
    first.limitsReported(new Allowance(60, 2, 58 * SECOND), null);
    rig.succeed(first);
    rig.failInARow(5);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
  }

  @Test
  void aReportedLimitThatIsSpentForADayIsProbedEachMinute() {
    Rig rig = new Rig("");
    Ticket first = rig.enter();
    first.limitsReported(new Allowance(50, 0, 86_400 * SECOND), null);
    rig.succeed(first);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);
    rig.time.advance(60);
    assertThat(rig.enter().state()).isEqualTo(GRANTED);
    assertThat(rig.enter().state()).isEqualTo(REFUSED);
  }

  @Test
  void realUsageReplacesTheEstimate() {
    Rig rig = new Rig("limit.tokens-per-minute=6000");
    rig.gate.succeeded(rig.enter(), 1, 1599, rig.time.now());
    Ticket next = rig.enter();
    // 1,000 tokens of debt and a full bucket of 600, at 100 a second.
    rig.time.advance(15.9);
    assertThat(next.state()).isEqualTo(WAITING);
    rig.time.advance(0.2);
    assertThat(next.state()).isEqualTo(GRANTED);
  }

  @Test
  void limitHeadersSetThePaceBeforeAny429AndItLiftsWithThem() {
    Rig rig = new Rig("");
    Ticket first = rig.enter();
    first.limitsReported(new Allowance(60, 0, 60 * SECOND), null);
    rig.succeed(first);
    Ticket second = rig.enter();
    assertThat(second.state()).isEqualTo(WAITING);
    rig.time.advance(1);
    assertThat(second.state()).isEqualTo(GRANTED);
    rig.succeed(second);
    assertThat(Stream.generate(rig::enter).limit(100))
        .extracting(Ticket::state)
        .containsOnly(GRANTED);
  }
}
