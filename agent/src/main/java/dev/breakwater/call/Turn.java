package dev.breakwater.call;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Itinerary.Option;
import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Ticket;
import dev.breakwater.route.Target;
import org.jspecify.annotations.Nullable;

/** One go at one leg: a ticket for its gate, and then an attempt. */
final class Turn<R> implements Ticket.Holder {
  final Option option;
  final Target target;
  final Gate gate;
  final Ticket ticket;
  final long giveUpAt;
  @Nullable Attempt<R> attempt;

  private final Seat seat;
  private final Driver driver;

  Turn(Errand<R> errand, Option option, Seat seat, Driver driver) {
    this.option = option;
    this.seat = seat;
    this.driver = driver;
    this.target = option.leg.target();
    this.gate = target.gate();
    this.giveUpAt = errand.giveUpAt(target);
    long credential = option.leg.credential();
    ticket = new Ticket(this, credential, errand.arrivedAt(), giveUpAt, option.tally.attempts());
    ticket.estimateTokens(errand.intent().promptTokens(), errand.intent().maxOutputTokens());
  }

  Attempt<R> attempt() {
    return requireNonNull(attempt);
  }

  /** How its attempt went wrong. */
  Setback setback() {
    return requireNonNull(attempt().verdict());
  }

  /** Gives back the ticket, or aborts the attempt. */
  void abandon(long now) {
    if (attempt == null) {
      gate.withdraw(ticket, now);
    } else {
      attempt.cancel();
      letGo(null);
    }
  }

  /** Frees what its attempt holds, all but a response that the app is given in this answer. */
  void letGo(@Nullable Answer<R> answer) {
    if (attempt != null) {
      attempt.releaseHeld();
      if (!(answer instanceof Answer.Real<R> real && real.attempt() == attempt)) {
        attempt.discard();
      }
    }
  }

  @Override
  public boolean takeSeat() {
    return seat.take(target);
  }

  @Override
  public void wake() {
    driver.wakeLater();
  }
}
