package dev.breakwater.policy;

import static dev.breakwater.policy.Ticket.State.GRANTED;
import static dev.breakwater.policy.Ticket.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Whatever happens to tickets, in whatever order and however often. */
class GatePropertiesTest {

  @Property(tries = 300, seed = "1")
  void neverMoreCallsInFlightThanAllowed(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int most) {
    Rig rig = new Rig("limit.max-concurrent=" + most);
    List<Ticket> tickets = new ArrayList<>();
    shake(rig, tickets, seed, () -> assertThat(granted(tickets)).isLessThanOrEqualTo(most));
  }

  @Property(tries = 300, seed = "2")
  void neverMoreProbesThanAllowed(@ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int most) {
    Rig rig =
        new Rig(
            "breaker.failure-threshold=1\nbreaker.success-threshold=1000000\n"
                + "breaker.half-open-max-calls="
                + most);
    rig.failInARow(1);
    List<Ticket> tickets = new ArrayList<>();
    // A stream that has produced output has passed as a probe, though it is still in flight.
    Runnable fewEnough =
        () ->
            assertThat(tickets)
                .filteredOn(ticket -> ticket.state() == GRANTED && ticket.answeredAt < 0)
                .hasSizeLessThanOrEqualTo(most);
    shake(rig, tickets, seed, fewEnough);
    assertThat(rig.changes).extracting(BreakerChange::to).contains(BreakerState.HALF_OPEN);
  }

  @Property(tries = 500, seed = "3")
  void noPermitIsLostAndTheBreakerRecovers(
      @ForAll long seed, @ForAll @IntRange(max = 4) int variant) {
    Rig rig =
        new Rig(
            List.of(
                    "",
                    "limit.max-concurrent=2",
                    "breaker.failure-threshold=2\nbreaker.half-open-max-calls=2\nbreaker.success-threshold=3",
                    "breaker.failure-threshold=1\nbreaker.hold=0s\nbreaker.open-duration=3s",
                    "breaker.failure-rate=0.3\nbreaker.window=4\nlimit.requests-per-minute=600")
                .get(variant));
    List<Ticket> tickets = new ArrayList<>();
    shake(rig, tickets, seed, () -> assertThat(rig.gate.inFlight()).isEqualTo(granted(tickets)));

    // From here on the provider is well. Nobody may be left waiting, even with no new arrivals.
    for (int round = 0; round < 600; round++) {
      tickets.stream().filter(ticket -> ticket.state() == GRANTED).toList().forEach(rig::succeed);
      rig.time.advance(0.1);
    }
    assertThat(tickets).extracting(Ticket::state).doesNotContain(WAITING, GRANTED);
    assertThat(rig.gate.inFlight()).isZero();
    for (int call = 0; call < 8; call++) {
      Ticket ticket = rig.enter();
      rig.time.advance(0.1);
      rig.succeed(ticket);
      rig.time.advance(3);
    }
    assertThat(rig.gate.state()).isEqualTo(BreakerState.CLOSED);
  }

  private static long granted(List<Ticket> tickets) {
    return tickets.stream().filter(ticket -> ticket.state() == GRANTED).count();
  }

  /** Takes under ten seconds of the clock, after which a probe's permit would expire. */
  private static void shake(Rig rig, List<Ticket> tickets, long seed, Runnable invariant) {
    SplittableRandom dice = new SplittableRandom(seed);
    tickets.add(rig.enter());
    for (int step = 0; step < 200; step++) {
      Ticket some = tickets.get(Math.max(0, tickets.size() - 1 - dice.nextInt(12)));
      long now = rig.time.now();
      switch (dice.nextInt(12)) {
        case 0, 1, 2, 3 -> tickets.add(rig.enter(dice.nextInt(2), dice.nextInt(30)));
        case 4, 5, 6 -> rig.fail(some);
        case 7 -> rig.succeed(some);
        case 8 -> rig.gate.answered(some, now);
        case 9 -> rig.gate.withdraw(some, now);
        case 10 -> rig.gate.rateLimited(some, dice.nextLong(-1, Scheduler.SECOND / 4), now);
        default -> rig.gate.expire(some, now);
      }
      rig.time.advance(dice.nextDouble(0.04));
      invariant.run();
    }
  }
}
