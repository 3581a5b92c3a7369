package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;
import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Itinerary.Option;
import dev.breakwater.http.Request;
import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Ticket;
import dev.breakwater.route.Target;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call, from its arrival to its answer. This is the retry loop, and it exists only here.
 *
 * <p>The loop is turned inside out so that blocking and async clients can share it. {@link #poll}
 * does all that can be done now, and returns when it wants to be polled again; a {@link Driver}
 * waits until then, or until something wakes it. A call goes round three states:
 *
 * <ol>
 *   <li>With no ticket, it chooses a leg, sleeping off any backoff first.
 *   <li>With a ticket, it waits for the leg's gate to grant or refuse it.
 *   <li>With an attempt, it waits for the verdict, and then ends or goes round again.
 * </ol>
 *
 * <p>Only one thread polls at a time, so nothing here needs a lock.
 */
final class Call<R> {
  private static final long GO_ON = 0;
  private static final long LOOK_AT_OTHER_LEGS_EVERY = 50 * MILLISECOND;
  private static final long LONGEST_CROWDING = 2000 * MILLISECOND;
  private static final long ASK_FOR_CANCEL_EVERY = 10 * MILLISECOND;

  private final Errand<R> errand;
  private final Driver driver;
  private final HeldBytes requestBody;
  private final Itinerary itinerary;
  private final Repeats.@Nullable Repeat repeat;
  private final Endings<R> endings;
  private final Seat seat;

  private @Nullable Turn turn;
  private @Nullable Turn bestFailure;
  private @Nullable Turn lastFailure;
  private @Nullable Turn firstRefusal;
  private int attempts;
  private boolean heldByBreaker;
  private volatile boolean cancelled;
  private @Nullable Answer<R> answer;

  /** One go at one leg. */
  private final class Turn implements Ticket.Holder {
    final Option option;
    final Target target;
    final Gate gate;
    final Ticket ticket;
    final long giveUpAt;
    @Nullable Attempt<R> attempt;

    Turn(Option option) {
      this.option = option;
      this.target = option.leg.target();
      this.gate = target.gate();
      this.giveUpAt = errand.giveUpAt(target);
      long credential = option.leg.credential();
      ticket = new Ticket(this, credential, errand.arrivedAt(), giveUpAt, option.tally.attempts());
      ticket.estimateTokens(errand.intent().promptTokens(), errand.intent().maxOutputTokens());
      if (repeat != null) {
        ticket.markRepeat();
      }
    }

    Attempt<R> attempt() {
      return requireNonNull(attempt);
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

  Call(Errand<R> errand, HeldBytes requestBody, Driver driver) {
    this.errand = errand;
    this.driver = driver;
    this.requestBody = requestBody;
    this.itinerary = new Itinerary(errand);
    this.repeat = errand.guard().repeats().recognise(errand.request(), errand.arrivedAt());
    this.endings = new Endings<>(errand, repeat);
    this.seat = new Seat(errand.guard().blockedThreads(), driver::blocksPlatformThread);
  }

  /** Null until the call is over. */
  @Nullable Answer<R> answer() {
    return answer;
  }

  /** May be called from any thread. */
  void cancel() {
    cancelled = true;
    driver.wake();
  }

  /** Returns the instant at which to poll again, unless the call is over. */
  long poll() {
    try {
      while (answer == null) {
        long now = errand.guard().scheduler().now();
        long wakeAt = step(now);
        if (wakeAt > now && answer == null) {
          // Ten thousand sleepers that each ask every few milliseconds would take a whole core.
          long askAt = now + ASK_FOR_CANCEL_EVERY * (1 + seat.crowd() / 200);
          return errand.transport().mustPollForCancel() ? Math.min(wakeAt, askAt) : wakeAt;
        }
      }
    } catch (RuntimeException | Error bug) {
      survive(bug);
    }
    return NEVER;
  }

  private long step(long now) {
    Turn current = turn;
    if (current != null && current.attempt != null && current.attempt.isSettled() && !cancelled) {
      judge(current, now);
    } else if (cancelled || errand.transport().isCancelled()) {
      abandonTurn(now);
      end(new Endings.Ending<>(new Answer.Cancelled<>(), Outcome.CANCELLED), now);
    } else if (current == null) {
      return choose(now);
    } else {
      return current.attempt == null ? awaitGate(current, now) : current.attempt.send(now);
    }
    return GO_ON;
  }

  /** Takes a ticket for the best leg that is due, or sleeps until one is. */
  private long choose(long now) {
    List<Option> open = itinerary.open(now);
    if (repeat != null && !repeat.mayBeSent() && !errand.observing()) {
      end(endings.replay(requireNonNull(repeat.earlier()), now), now);
    } else if (open.isEmpty() || (attempts > 0 && errand.isPastDeadline(now))) {
      giveUp(now);
    } else if (open.size() == 1 || !takeFreeLeg(open, null, now)) {
      Option next = nextToWaitFor(open, now);
      if (next.readyAt() <= now) {
        enter(new Turn(next), now);
      } else if (!crowdsOutHealthyCalls(next.leg.target(), now) && seat.take(next.leg.target())) {
        return next.readyAt();
      } else {
        next.close();
      }
    }
    return GO_ON;
  }

  /** A call that can go somewhere at once does not wait for somewhere else. */
  private boolean takeFreeLeg(List<Option> open, @Nullable Option except, long now) {
    for (Option option : open) {
      if (option != except && option.readyAt() <= now) {
        Turn tried = new Turn(option);
        tried.ticket.markAlternative();
        if (tried.gate.tryEnter(tried.ticket, now)) {
          abandonTurn(now);
          turn = tried;
          return true;
        }
      }
    }
    return false;
  }

  /** Of those that are due, one that is only busy before one that is down; else the soonest. */
  private static Option nextToWaitFor(List<Option> open, long now) {
    Option soonest = open.get(0);
    for (int i = 0; i < open.size(); i++) {
      Option option = open.get(i);
      if (option.readyAt() <= now && option.leg.target().gate().state().letsCallsPass()) {
        return option;
      }
      soonest = option.readyAt() < soonest.readyAt() ? option : soonest;
    }
    return soonest;
  }

  private void enter(Turn next, long now) {
    turn = next;
    if (!next.target.isInference()) {
      send(next, now);
    } else if (!errand.observing()) {
      next.gate.enter(next.ticket, now);
    } else if (next.gate.enterRegardless(next.ticket, now)) {
      errand.guard().publish(new Event.Withheld(next.target, Event.Withheld.Action.HOLD_OR_REFUSE));
    }
  }

  private long awaitGate(Turn current, long now) {
    Ticket.State state = current.ticket.state();
    if (state == Ticket.State.GRANTED) {
      send(current, now);
      return GO_ON;
    }
    if (state == Ticket.State.REFUSED) {
      firstRefusal = firstRefusal == null ? current : firstRefusal;
      current.option.close();
      turn = null;
      return GO_ON;
    }
    heldByBreaker |= !current.gate.state().letsCallsPass();
    long giveUpAt = Math.min(current.giveUpAt, current.option.tally.patienceEnds());
    if (now >= giveUpAt || crowdsOutHealthyCalls(current.target, now)) {
      current.gate.expire(current.ticket, now);
      return GO_ON;
    }
    List<Option> open = itinerary.open(now);
    if (open.size() == 1) {
      return giveUpAt;
    }
    return takeFreeLeg(open, current.option, now)
        ? GO_ON
        : Math.min(giveUpAt, now + LOOK_AT_OTHER_LEGS_EVERY);
  }

  /** Waiting for one model that answers nobody must not starve the others at its origin. */
  private boolean crowdsOutHealthyCalls(Target target, long now) {
    long silentFor = now - Math.max(errand.arrivedAt(), target.gate().lastAnswerAt());
    return (!target.gate().state().letsCallsPass() || silentFor > LONGEST_CROWDING)
        && errand.transport().holdsUpOtherCalls()
        && errand.guard().targets().hasAnsweringSibling(target);
  }

  private void send(Turn current, long now) {
    Request request = itinerary.requestFor(current.option);
    if (request == null) {
      abandonTurn(now);
      return;
    }
    seat.leave();
    if (lastFailure != null) {
      Setback setback = requireNonNull(lastFailure.attempt().verdict());
      errand.guard().publish(new Event.Retried(lastFailure.target, setback));
    }
    boolean first = attempts++ == 0;
    current.attempt =
        new Attempt<>(
            errand, current.option.leg, request, current.ticket, first, driver::wake, now);
    current.attempt.send(now);
  }

  private void judge(Turn current, long now) {
    Attempt<R> attempt = current.attempt();
    if (attempt.wasResent() && current.option.tally.countResend()) {
      attempts++;
    }
    Setback setback = attempt.verdict();
    if (setback == null) {
      itinerary.succeeded(current.option);
      end(endings.success(attempt, attempts, heldByBreaker), now);
      return;
    }
    boolean decisive = errand.observing() || itinerary.failed(current.option, setback, now);
    lastFailure = current;
    turn = null;
    keepIfBest(current, decisive);
    if (repeat != null) {
      // One try on each target, and one in all if the call that it repeats has had its retries.
      current.option.tally.notBefore = NEVER;
    }
    if (decisive || (repeat != null && repeat.earlier() != null) || itinerary.open(now).isEmpty()) {
      giveUp(now);
    } else {
      attempt.discard();
    }
  }

  /** Keeps the failure that the app would see if the call ended now. */
  private void keepIfBest(Turn failed, boolean decisive) {
    Turn best = bestFailure;
    boolean better = best == null || decisive;
    if (best != null && !decisive) {
      // A response says more than a broken connection. But it must not hide the app's own timeout,
      // or that a request which must happen once may have happened.
      Setback setback = requireNonNull(failed.attempt().verdict());
      boolean saysLess =
          failed.attempt().response() == null
              && best.attempt().response() != null
              && errand.mayResend(setback)
              && failed.target == best.target;
      better = failed.option.outranks(best.option) && !saysLess;
    }
    Turn loser = better ? best : failed;
    bestFailure = better ? failed : best;
    letGo(loser);
  }

  private void giveUp(long now) {
    Turn best = bestFailure;
    Setback setback = best == null ? null : best.attempt().verdict();
    if (best != null && setback != null) {
      boolean routesFault = itinerary.isRoutesFault(best.option.leg, setback);
      // An open breaker tells the app more than a 401 for a key that is not its own.
      if (!routesFault || firstRefusal == null) {
        boolean appsOwn = !routesFault && !Itinerary.movesOn(setback);
        end(endings.failure(best.attempt(), best.option.tally, attempts, appsOwn, now), now);
        return;
      }
    }
    Turn refused = requireNonNull(firstRefusal);
    end(endings.refusal(refused.target, refused.ticket, attempts, now), now);
  }

  private void abandonTurn(long now) {
    Turn current = turn;
    turn = null;
    if (current != null && current.attempt != null) {
      current.attempt.cancel();
      letGo(current);
    } else if (current != null) {
      current.gate.withdraw(current.ticket, now);
    }
  }

  private void end(Endings.Ending<R> ending, long now) {
    answer = ending.answer();
    seat.leave();
    requestBody.release();
    letGo(turn);
    letGo(bestFailure);
    long duration = now - errand.arrivedAt();
    errand
        .guard()
        .publish(new Event.CallEnded(errand.plan().asked(), ending.outcome(), attempts, duration));
  }

  private void letGo(@Nullable Turn past) {
    if (past != null && past.attempt != null) {
      past.attempt.releaseHeld();
      if (!(answer instanceof Answer.Real<R> real && real.attempt() == past.attempt)) {
        past.attempt.discard();
      }
    }
  }

  /**
   * After a bug in the agent the app gets what the provider last said, or its call is let through.
   */
  private void survive(Throwable bug) {
    errand.guard().publish(new Event.Fault(bug));
    if (answer == null) {
      Turn last = turn != null && turn.attempt != null ? turn : bestFailure;
      if (attempts == 0) {
        answer = new Answer.Unguarded<>();
      } else if (last != null && last.attempt().isSettled()) {
        answer = last.attempt().toAnswer(Map.of());
      } else {
        answer = new Answer.Failed<>(new IOException("Breakwater failed during this call", bug));
      }
      seat.leave();
      requestBody.release();
      if (turn != null && turn.attempt == null) {
        turn.gate.withdraw(turn.ticket, errand.guard().scheduler().now());
      }
      letGo(turn);
      letGo(bestFailure);
    }
  }
}
