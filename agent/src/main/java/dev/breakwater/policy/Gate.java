package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.SECOND;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Policies;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Admission to one target: its breaker, bulkhead, ramp and pacers behind one short lock, and the
 * queue in front of them. Nothing waits here; a ticket that must wait is woken later.
 *
 * <p>What the gate knows (a setting, a hint, limit headers) it enforces, by refusing calls that
 * cannot wait. What it only infers (an outage's first moments, a learned pace, a ramp) never costs
 * a call its first try: such a call goes out of turn, as it would with no agent.
 */
public final class Gate {
  private final Scheduler scheduler;
  private final Average answerTime = new Average(0.3);
  private final Average slotTime = new Average(0.1);
  private final RetryBudget budget = new RetryBudget();
  private final Lanes lanes = new Lanes();
  private final Breaker breaker;
  private final Alarm alarm;
  private final Consumer<BreakerChange> listener;
  private Policies policies;
  private @Nullable Ramp ramp;
  private int inFlight;
  private long holdCheckAt = NEVER;
  private volatile long lastAnswerAt = -1;
  private volatile long lastFailureAt = -1;

  /** The listener is called under the gate's lock, and must not block. */
  public Gate(Policies policies, Scheduler scheduler, Consumer<BreakerChange> listener) {
    this.policies = policies;
    this.scheduler = scheduler;
    this.listener = listener;
    this.breaker = new Breaker(policies.breaker(), answerTime, this::breakerChanged);
    this.alarm = new Alarm(scheduler, this::onAlarm);
  }

  public synchronized void configure(Policies changed) {
    long now = scheduler.now();
    policies = changed;
    breaker.configure(changed.breaker());
    lanes.configure(changed.limit(), now);
    serveQueue(now);
  }

  /** Grants the ticket if it can go at once, and otherwise leaves it untouched. */
  public synchronized boolean tryEnter(Ticket ticket, long now) {
    serveQueue(now);
    Lane lane = lanes.of(ticket.credential, policies.limit(), now);
    if (ticket.lane == null) {
      breaker.arrived(ticket, now);
    }
    ticket.lane = lane;
    ticket.cost = lane.pacer.cost(ticket);
    ticket.queuedAt = now;
    if (lane.waiting.isEmpty()) {
      lane.pacer.idle(now);
    }
    boolean probe = !breaker.state().letsCallsPass();
    boolean inTurn = probe ? breaker.mayProbe(ticket.mayProbeEarly, now) : lane.waiting.isEmpty();
    if (!inTurn || !hasRoom() || lane.pacer.readyAt(ticket, now) > now) {
      return false;
    }
    grant(ticket, probe, now);
    return true;
  }

  /** Grants, refuses or queues the ticket. */
  public synchronized void enter(Ticket ticket, long now) {
    if (tryEnter(ticket, now)) {
      return;
    }
    Lane lane = requireNonNull(ticket.lane);
    long notBefore = lane.certainlyNotBefore(ticket, now);
    if (!breaker.state().letsCallsPass() && breaker.worthWaitingUntil(ticket) <= now) {
      refuse(ticket, Refusal.CIRCUIT_OPEN, breaker.nextProbeAt());
    } else if (notBefore > Math.max(now, ticket.giveUpAt)) {
      refuse(ticket, Refusal.RATE_LIMIT, notBefore);
    } else if (slotFreeAt(now) >= ticket.giveUpAt
        || lane.pacer.probablyNotBefore(lane.callsAhead(ticket)) > ticket.giveUpAt) {
      cannotWait(ticket, obstacle(), now);
    } else if (!ticket.holder.takeSeat()) {
      cannotWait(ticket, Refusal.QUEUE_FULL, now);
    } else {
      lanes.add(lane, ticket);
      holdCheckAt = Math.min(holdCheckAt, breaker.worthWaitingUntil(ticket));
      serveQueue(now);
    }
  }

  /** Grants the ticket whatever stands in its way, and returns whether anything did. */
  public synchronized boolean enterRegardless(Ticket ticket, long now) {
    if (tryEnter(ticket, now)) {
      return false;
    }
    ticket.outOfTurn = true;
    grant(ticket, false, now);
    return true;
  }

  /** A waiting ticket's time is up: it is refused, or gets its one try. */
  public synchronized void expire(Ticket ticket, long now) {
    if (ticket.state == Ticket.State.WAITING) {
      Lane lane = requireNonNull(ticket.lane);
      lanes.remove(lane, ticket);
      if (!breaker.state().letsCallsPass()) {
        refuse(ticket, Refusal.CIRCUIT_OPEN, breaker.nextProbeAt());
      } else {
        cannotWait(ticket, obstacle(), now);
      }
      serveQueue(now);
    }
  }

  /** The attempt has produced output, and its stream goes on. */
  public synchronized void answered(Ticket ticket, long now) {
    if (ticket.state == Ticket.State.GRANTED) {
      noteAnswer(ticket, now);
      serveQueue(now);
    }
  }

  /** Token counts are -1 where the answer gave none. */
  public synchronized void succeeded(Ticket ticket, long inputTokens, long outputTokens, long now) {
    if (giveBack(ticket)) {
      noteAnswer(ticket, now);
      slotTime.add(now - ticket.startedAt);
      breaker.succeeded(ticket, now);
      if (inputTokens >= 0) {
        requireNonNull(ticket.lane).pacer.settle(ticket, inputTokens, outputTokens, now);
      }
      serveQueue(now);
    }
  }

  public synchronized void failed(Ticket ticket, long now) {
    if (giveBack(ticket)) {
      lastFailureAt = now;
      boolean merelyFull = ticket.ramp != null && ticket.ramp.failed(ticket.startedAt, now);
      if (merelyFull && breaker.isAdaptive()) {
        breaker.ignored(ticket);
      } else {
        breaker.failed(ticket, now);
      }
      unused(ticket, now);
    }
  }

  /** The provider answered 429, with a wait hint or with -1. */
  public synchronized void rateLimited(Ticket ticket, long hint, long now) {
    if (giveBack(ticket)) {
      breaker.ignored(ticket);
      Lane lane = requireNonNull(ticket.lane);
      lane.pacer.rateLimited(ticket, hint, now);
      for (Ticket waiter : hint > SECOND ? List.copyOf(lane.waiting) : List.<Ticket>of()) {
        long notBefore = lane.pacer.certainlyNotBefore(waiter, 0, 0, now);
        if (notBefore > waiter.giveUpAt) {
          dismiss(waiter, Refusal.RATE_LIMIT, notBefore);
        }
      }
      unused(ticket, now);
    }
  }

  /** Takes back a ticket in any state, with no judgement on the target. */
  public synchronized void withdraw(Ticket ticket, long now) {
    if (ticket.state == Ticket.State.WAITING && ticket.queueNumber > 0) {
      lanes.remove(requireNonNull(ticket.lane), ticket);
      ticket.state = Ticket.State.RETURNED;
      serveQueue(now);
    } else if (giveBack(ticket)) {
      breaker.ignored(ticket);
      unused(ticket, now);
    }
  }

  /** Takes a retry from the budget. Calls that wait for an open breaker are not charged. */
  public synchronized boolean mayRetry(int failures, long now) {
    return !breaker.state().letsCallsPass()
        || budget.spend(failures, inFlight * policies.retry().budget(), now);
  }

  public synchronized void force(BreakerState state) {
    breaker.force(state);
    holdCheckAt = 0;
    serveQueue(scheduler.now());
  }

  public BreakerState state() {
    return breaker.state();
  }

  /** When the next probe is due, or {@link Scheduler#NEVER}. */
  public synchronized long nextProbeAt() {
    return breaker.nextProbeAt();
  }

  public synchronized int inFlight() {
    return inFlight;
  }

  /** The time that the target usually needs for its first output, or 0 if unknown. */
  public long usualAnswerTime() {
    return answerTime.get();
  }

  /** When the target last produced output, or -1. */
  public long lastAnswerAt() {
    return lastAnswerAt;
  }

  /** When the target last failed, or -1. */
  public long lastFailureAt() {
    return lastFailureAt;
  }

  private synchronized void onAlarm() {
    serveQueue(scheduler.now());
  }

  private void serveQueue(long now) {
    long next = breaker.advance(now);
    if (ramp != null) {
      long roundEnds = ramp.advance(now, breaker.survivalTime(), lanes.waiting() > 0);
      ramp = roundEnds == NEVER ? null : ramp;
      next = Math.min(next, roundEnds);
    }
    if (lanes.waiting() == 0) {
      return;
    }
    if (breaker.state().letsCallsPass()) {
      next = Math.min(next, grantWhileReady(false, now));
    } else {
      next = Math.min(next, grantWhileReady(true, now));
      next = Math.min(Math.min(next, breaker.advance(now)), dismissHopeless(now));
    }
    alarm.ringBy(next);
  }

  /** Returns when a pacer will be ready for the next call. */
  private long grantWhileReady(boolean probing, long now) {
    while (hasRoom() && (!probing || breaker.mayProbe(true, now))) {
      Ticket first = null;
      long next = NEVER;
      for (Lane lane : lanes.busy()) {
        Ticket candidate = probing ? probeOf(lane, now) : lane.waiting.first();
        long readyAt = candidate == null ? NEVER : lane.pacer.readyAt(candidate, now);
        if (candidate == null || readyAt > now) {
          next = Math.min(next, readyAt);
        } else if (first == null || Lane.compare(candidate, first) < 0) {
          first = candidate;
        }
      }
      if (first == null) {
        return next;
      }
      lanes.remove(requireNonNull(first.lane), first);
      grant(first, probing, now);
      first.holder.wake();
    }
    return NEVER;
  }

  private @Nullable Ticket probeOf(Lane lane, long now) {
    if (breaker.mayProbe(false, now)) {
      return lane.bestProbe();
    }
    Ticket newest = lane.waiting.last();
    return newest.mayProbeEarly ? newest : null;
  }

  /** Refuses the calls that the hold no longer covers, and returns when to look again. */
  private long dismissHopeless(long now) {
    if (now >= holdCheckAt) {
      holdCheckAt = NEVER;
      for (Ticket waiter : lanes.allWaiting()) {
        long until = breaker.worthWaitingUntil(waiter);
        if (until <= now) {
          dismiss(waiter, Refusal.CIRCUIT_OPEN, breaker.nextProbeAt());
        } else {
          holdCheckAt = Math.min(holdCheckAt, until);
        }
      }
    }
    return holdCheckAt;
  }

  private void cannotWait(Ticket ticket, Refusal refusal, long now) {
    Lane lane = requireNonNull(ticket.lane);
    boolean shut = !breaker.state().letsCallsPass();
    long notBefore = lane.certainlyNotBefore(ticket, now);
    boolean enforced =
        isBulkheadFull() || lane.pacer.isConfigured() || (shut && !breaker.isAdaptive());
    if (enforced || ticket.failures > 0) {
      refuse(ticket, refusal, shut ? breaker.nextProbeAt() : notBefore);
    } else {
      ticket.outOfTurn = true;
      grant(ticket, false, now);
    }
  }

  private Refusal obstacle() {
    if (!breaker.state().letsCallsPass()) {
      return Refusal.CIRCUIT_OPEN;
    }
    return isBulkheadFull() ? Refusal.BULKHEAD : Refusal.RATE_LIMIT;
  }

  private boolean hasRoom() {
    return !isBulkheadFull() && (ramp == null || ramp.hasRoom());
  }

  private boolean isBulkheadFull() {
    int most = policies.limit().maxConcurrent();
    return most > 0 && inFlight >= most;
  }

  private long slotFreeAt(long now) {
    return isBulkheadFull()
        ? now + lanes.waiting() / policies.limit().maxConcurrent() * slotTime.get()
        : now;
  }

  private void grant(Ticket ticket, boolean probe, long now) {
    inFlight++;
    ticket.startedAt = now;
    if (ramp != null && !ticket.outOfTurn) {
      ticket.ramp = ramp;
      ramp.started();
    }
    breaker.started(ticket, probe);
    requireNonNull(ticket.lane).pacer.sent(ticket, now);
    ticket.state = Ticket.State.GRANTED;
  }

  private void dismiss(Ticket waiter, Refusal refusal, long retryAt) {
    lanes.remove(requireNonNull(waiter.lane), waiter);
    refuse(waiter, refusal, retryAt);
    waiter.holder.wake();
  }

  private static void refuse(Ticket ticket, Refusal refusal, long retryAt) {
    ticket.refusal = refusal;
    ticket.retryAt = retryAt;
    ticket.state = Ticket.State.REFUSED;
  }

  /** Frees the permit, and returns false if that has happened before. */
  private boolean giveBack(Ticket ticket) {
    if (ticket.state != Ticket.State.GRANTED) {
      return false;
    }
    ticket.state = Ticket.State.RETURNED;
    inFlight--;
    if (ticket.ramp != null) {
      ticket.ramp.ended();
    }
    return true;
  }

  private void noteAnswer(Ticket ticket, long now) {
    if (ticket.answeredAt < 0) {
      ticket.answeredAt = now;
      lastAnswerAt = now;
      answerTime.add(now - ticket.startedAt);
      budget.earn(policies.retry().budget());
      requireNonNull(ticket.lane).pacer.report(ticket, true, now);
      if (ticket.ramp != null) {
        ticket.ramp.answered();
      }
      breaker.answered(ticket);
    }
  }

  private void unused(Ticket ticket, long now) {
    if (ticket.answeredAt < 0) {
      Pacer pacer = requireNonNull(ticket.lane).pacer;
      pacer.refund(ticket, now);
      pacer.report(ticket, false, now);
    }
    serveQueue(now);
  }

  private void breakerChanged(BreakerChange change) {
    boolean recovered = change.to() == BreakerState.CLOSED && policies.breaker().hold() > 0;
    ramp = recovered ? new Ramp(scheduler.now(), breaker.survivalTime()) : null;
    if (change.to() == BreakerState.OPEN) {
      holdCheckAt = 0;
    }
    listener.accept(change);
  }
}
