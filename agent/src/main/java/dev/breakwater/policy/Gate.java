package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Policies;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * One target's policies behind one short lock: an attempt asks here to be let through, and reports
 * back here how it went. Nothing waits under the lock; a ticket that must wait is woken later.
 */
public final class Gate {
  private final Scheduler scheduler;
  private final Consumer<BreakerChange> listener;
  private final Average answerTime = new Average(0.3);
  private final RetryBudget budget = new RetryBudget();
  private final Capacity capacity = new Capacity();
  private final AtomicLong lastAnswerAt = new AtomicLong(-1);
  private final Breaker breaker;
  private final Admission admission;
  private Policies policies;
  private volatile long lastFailureAt = -1;

  /** The listener is called under the gate's lock, and must not block. */
  public Gate(Policies policies, Scheduler scheduler, Consumer<BreakerChange> listener) {
    this.policies = policies;
    this.scheduler = scheduler;
    this.listener = listener;
    this.breaker = new Breaker(policies.breaker(), answerTime, this::breakerChanged);
    this.admission =
        new Admission(policies.limit(), breaker, capacity, new Alarm(scheduler, this::onAlarm));
  }

  public synchronized void configure(Policies changed) {
    long now = scheduler.now();
    policies = changed;
    breaker.configure(changed.breaker());
    admission.configure(changed.limit(), now);
    admission.serveQueue(now);
  }

  /** Grants the ticket if it can go at once. If not, the ticket is of no further use. */
  public synchronized boolean tryEnter(Ticket ticket, long now) {
    return admission.tryEnter(ticket, now);
  }

  /** Grants, refuses or queues the ticket. */
  public synchronized void enter(Ticket ticket, long now) {
    if (!admission.tryEnter(ticket, now)) {
      admission.queueOrRefuse(ticket, now);
    }
  }

  /** Grants the ticket whatever stands in its way, and returns whether anything did. */
  public synchronized boolean enterRegardless(Ticket ticket, long now) {
    if (!admission.tryEnter(ticket, now)) {
      admission.grantOutOfTurn(ticket, now);
    }
    return ticket.outOfTurn;
  }

  /** A waiting ticket's time is up: it is refused, or gets its one try. */
  public synchronized void expire(Ticket ticket, long now) {
    if (admission.leaveQueue(ticket)) {
      admission.timeIsUp(ticket, now);
      admission.serveQueue(now);
    }
  }

  /** The attempt has produced output, and its stream goes on. */
  public synchronized void answered(Ticket ticket, long now) {
    if (ticket.state() == Ticket.State.GRANTED) {
      noteAnswer(ticket, now);
      admission.serveQueue(now);
    }
  }

  /** Token counts are -1 where the answer gave none. */
  public synchronized void succeeded(Ticket ticket, long inputTokens, long outputTokens, long now) {
    if (capacity.giveBack(ticket, now)) {
      noteAnswer(ticket, now);
      breaker.succeeded(ticket, now);
      if (inputTokens >= 0) {
        pacerOf(ticket).settle(ticket, inputTokens, outputTokens, now);
      }
      admission.serveQueue(now);
    }
  }

  public synchronized void failed(Ticket ticket, long now) {
    if (capacity.giveBack(ticket, now)) {
      lastFailureAt = now;
      boolean merelyFull = ticket.ramp != null && ticket.ramp.failed(ticket.startedAt, now);
      if (merelyFull && breaker.isAdaptive()) {
        breaker.ignored(ticket);
      } else {
        breaker.failed(ticket, now);
      }
      noteNoAnswer(ticket, now);
    }
  }

  /** The provider answered 429, with a wait hint or with -1. */
  public synchronized void rateLimited(Ticket ticket, long hint, long now) {
    if (capacity.giveBack(ticket, now)) {
      breaker.ignored(ticket);
      pacerOf(ticket).rateLimited(ticket, hint, now);
      if (hint > SECOND) {
        admission.dismissOutlasted(requireNonNull(ticket.lane), now);
      }
      noteNoAnswer(ticket, now);
    }
  }

  /** Takes back a ticket in any state, with no judgement on the target. */
  public synchronized void withdraw(Ticket ticket, long now) {
    if (admission.leaveQueue(ticket)) {
      ticket.moveTo(Ticket.State.RETURNED);
      admission.serveQueue(now);
    } else if (capacity.giveBack(ticket, now)) {
      breaker.ignored(ticket);
      noteNoAnswer(ticket, now);
    }
  }

  /** Takes a retry from the budget. Calls that wait for an open breaker are not charged. */
  public synchronized boolean mayRetry(int failures, long now) {
    return !breaker.state().letsCallsPass()
        || budget.spend(failures, capacity.inFlight() * policies.retry().budget(), now);
  }

  public synchronized void force(BreakerState state) {
    long now = scheduler.now();
    breaker.force(state, "an operator's order", now, now);
    admission.serveQueue(now);
  }

  /** Carries out an order that was given to another JVM, unless this one has had a later one. */
  public synchronized void obey(BreakerState state, long givenAt, long now) {
    if (givenAt > breaker.view().orderedAt()) {
      breaker.force(state, "an operator's order to another JVM", givenAt, now);
      admission.serveQueue(now);
    }
  }

  /** Opens the breaker on another JVM's word, unless it has seen otherwise since that instant. */
  public synchronized void suspectOutage(long since, long now) {
    breaker.suspectOutage(since, now);
    admission.serveQueue(now);
  }

  /**
   * No other JVM vouches for an outage. Closes the breaker if it opened on their word, or if one of
   * them saw the target recover during this outage.
   */
  public synchronized void dropSuspicion(long recoveredAt, long now) {
    breaker.dropSuspicion(recoveredAt, now);
    probeAlone(now);
  }

  /** The target was tried at that instant, so the next probe waits its usual gap and this delay. */
  public synchronized void yieldProbe(long triedAt, long delay, long now) {
    breaker.yieldProbe(triedAt, delay);
    admission.serveQueue(now);
  }

  /** Undoes {@link #yieldProbe}. */
  public synchronized void probeAlone(long now) {
    breaker.probeAlone();
    admission.serveQueue(now);
  }

  public synchronized void allot(long credential, Allotment allotment, long now) {
    admission.allot(credential, allotment, now);
    admission.serveQueue(now);
  }

  public synchronized BreakerView breakerView() {
    return breaker.view();
  }

  public synchronized List<LaneView> laneViews(long now) {
    return admission.laneViews(now);
  }

  public BreakerState state() {
    return breaker.state();
  }

  /** When the next probe is due, or {@link Scheduler#NEVER}. */
  public synchronized long nextProbeAt() {
    return breaker.nextProbeAt();
  }

  public synchronized int inFlight() {
    return capacity.inFlight();
  }

  /** The time that the target usually needs for its first output, or 0 if unknown. */
  public long usualAnswerTime() {
    return answerTime.get();
  }

  /** When the target last produced output, or -1. */
  public long lastAnswerAt() {
    return lastAnswerAt.get();
  }

  /** When the target last failed, or -1. */
  public long lastFailureAt() {
    return lastFailureAt;
  }

  private synchronized void onAlarm() {
    admission.serveQueue(scheduler.now());
  }

  private void noteAnswer(Ticket ticket, long now) {
    if (ticket.answeredAt < 0) {
      ticket.answeredAt = now;
      lastAnswerAt.setRelease(now);
      answerTime.add(now - ticket.startedAt);
      budget.earn(policies.retry().budget());
      pacerOf(ticket).report(ticket, true, now);
      if (ticket.ramp != null) {
        ticket.ramp.answered();
      }
      breaker.answered(ticket);
    }
  }

  private void noteNoAnswer(Ticket ticket, long now) {
    if (ticket.answeredAt < 0) {
      pacerOf(ticket).refund(ticket, now);
      pacerOf(ticket).report(ticket, false, now);
    }
    admission.serveQueue(now);
  }

  private void breakerChanged(BreakerChange change) {
    boolean recovered =
        change.to() == BreakerState.CLOSED && policies.breaker().hold() > 0 && !breaker.isHearsay();
    capacity.setRamp(recovered ? new Ramp(scheduler.now(), breaker.survivalTime()) : null);
    admission.reviewHold();
    listener.accept(change);
  }

  private static Pacer pacerOf(Ticket ticket) {
    return requireNonNull(ticket.lane).pacer;
  }
}
