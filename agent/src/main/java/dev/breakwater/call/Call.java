package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;
import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Itinerary.Option;
import dev.breakwater.http.Request;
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
  private final Failures<R> failures;
  private final Seat seat;

  private @Nullable Turn<R> turn;
  private @Nullable Turn<R> lastFailure;
  private int attempts;
  private boolean heldByBreaker;
  private volatile boolean cancelled;
  private @Nullable Answer<R> answer;

  Call(Errand<R> errand, HeldBytes requestBody, Driver driver) {
    this.errand = errand;
    this.driver = driver;
    this.requestBody = requestBody;
    this.itinerary = new Itinerary(errand);
    this.repeat = errand.guard().repeats().recognise(errand.request(), errand.arrivedAt());
    this.endings = new Endings<>(errand, repeat);
    this.failures = new Failures<>(errand, itinerary);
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
    Turn<R> current = turn;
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
        enter(newTurn(next), now);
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
        Turn<R> tried = newTurn(option);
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

  private Turn<R> newTurn(Option option) {
    Turn<R> next = new Turn<>(errand, option, seat, driver);
    if (repeat != null) {
      next.ticket.markRepeat();
    }
    return next;
  }

  private void enter(Turn<R> next, long now) {
    turn = next;
    if (!next.target.isInference()) {
      send(next, now);
    } else if (!errand.observing()) {
      next.gate.enter(next.ticket, now);
    } else if (next.gate.enterRegardless(next.ticket, now)) {
      errand.guard().publish(new Event.Withheld(next.target, Event.Withheld.Action.HOLD_OR_REFUSE));
    }
  }

  private long awaitGate(Turn<R> current, long now) {
    Ticket.State state = current.ticket.state();
    if (state == Ticket.State.GRANTED) {
      send(current, now);
      return GO_ON;
    }
    if (state == Ticket.State.REFUSED) {
      failures.refused(current);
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

  private void send(Turn<R> current, long now) {
    Request request = itinerary.requestFor(current.option);
    if (request == null) {
      abandonTurn(now);
      return;
    }
    seat.leave();
    if (lastFailure != null) {
      errand.guard().publish(new Event.Retried(lastFailure.target, lastFailure.setback()));
    }
    boolean first = attempts++ == 0;
    current.attempt =
        new Attempt<>(
            errand, current.option.leg, request, current.ticket, first, driver::wake, now);
    current.attempt.send(now);
  }

  private void judge(Turn<R> current, long now) {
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
    failures.failed(current, decisive);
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

  private void giveUp(long now) {
    end(failures.ending(endings, attempts, now), now);
  }

  private void abandonTurn(long now) {
    Turn<R> current = turn;
    turn = null;
    if (current != null) {
      current.abandon(now);
    }
  }

  private void end(Endings.Ending<R> ending, long now) {
    answerWith(ending.answer(), now);
    Target asked = errand.plan().asked();
    long duration = now - errand.arrivedAt();
    errand.guard().publish(new Event.CallEnded(asked, ending.outcome(), attempts, duration));
  }

  private void answerWith(Answer<R> last, long now) {
    answer = last;
    seat.leave();
    requestBody.release();
    if (turn != null && turn.attempt == null) {
      abandonTurn(now);
    } else if (turn != null) {
      turn.letGo(last);
    }
    failures.letGo(last);
  }

  /**
   * After a bug in the agent the app gets what the provider last said, or its call is let through.
   */
  private void survive(Throwable bug) {
    errand.guard().publish(new Event.Fault(bug));
    if (answer == null) {
      answerWith(answerAfter(bug), errand.guard().scheduler().now());
    }
  }

  private Answer<R> answerAfter(Throwable bug) {
    Turn<R> last = turn != null && turn.attempt != null ? turn : failures.best();
    if (attempts == 0) {
      return new Answer.Unguarded<>();
    }
    return last != null && last.attempt().isSettled()
        ? last.attempt().toAnswer(Map.of())
        : new Answer.Failed<>(new IOException("Breakwater failed during this call", bug));
  }
}
