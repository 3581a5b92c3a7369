package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.NEVER;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Policies;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which ticket goes, which waits and which is refused. Guarded by its gate's lock.
 *
 * <p>What is known (a setting, a hint, limit headers) is enforced, by refusing calls that cannot
 * wait for it. What is only inferred (an outage's first moments, a learned pace, a ramp, the word
 * of another JVM) never costs a call its first try: such a call goes out of turn, as it would with
 * no agent.
 */
final class Admission {
  private final Lanes lanes = new Lanes();
  private final Breaker breaker;
  private final Capacity capacity;
  private final Alarm alarm;
  private Policies.Limit limit;
  private long holdCheckAt = NEVER;

  /** The alarm must lead back to {@link #serveQueue}. */
  Admission(Policies.Limit limit, Breaker breaker, Capacity capacity, Alarm alarm) {
    this.limit = limit;
    this.breaker = breaker;
    this.capacity = capacity;
    this.alarm = alarm;
    capacity.setBulkhead(limit.maxConcurrent());
  }

  void configure(Policies.Limit changed, long now) {
    limit = changed;
    capacity.setBulkhead(changed.maxConcurrent());
    lanes.configure(changed, now);
  }

  List<LaneView> laneViews(long now) {
    return lanes.views(now);
  }

  void allot(long credential, Allotment allotment, long now) {
    lanes.of(credential, limit, now).pacer.allot(allotment, now);
  }

  boolean tryEnter(Ticket ticket, long now) {
    serveQueue(now);
    Lane lane = lanes.of(ticket.credential, limit, now);
    breaker.arrived(ticket, now);
    lane.arrivals += ticket.failures == 0 ? 1 : 0;
    ticket.lane = lane;
    ticket.cost = lane.pacer.cost(ticket);
    ticket.queuedAt = now;
    if (lane.waiting.isEmpty()) {
      lane.pacer.idle(now);
    }
    boolean probe = isShut();
    boolean inTurn = probe ? breaker.mayProbe(ticket.mayProbeEarly, now) : lane.waiting.isEmpty();
    if (!inTurn || !capacity.hasRoom() || lane.pacer.readyAt(ticket, now) > now) {
      return false;
    }
    grant(ticket, probe, now);
    return true;
  }

  /** For a ticket that {@link #tryEnter} has just turned away. */
  void queueOrRefuse(Ticket ticket, long now) {
    Lane lane = requireNonNull(ticket.lane);
    long notBefore = lane.certainlyNotBefore(ticket, now);
    if (isShut() && breaker.worthWaitingUntil(ticket) <= now) {
      refuse(ticket, Refusal.CIRCUIT_OPEN, breaker.nextProbeAt());
    } else if (notBefore > Math.max(now, ticket.giveUpAt)) {
      refuse(ticket, Refusal.RATE_LIMIT, notBefore);
    } else if (capacity.freeAt(lanes.waiting(), now) >= ticket.giveUpAt
        || lane.pacer.probablyNotBefore(lane.callsAhead(ticket), now) > ticket.giveUpAt) {
      cannotWait(ticket, obstacle(), now);
    } else if (!ticket.holder.takeSeat()) {
      cannotWait(ticket, Refusal.QUEUE_FULL, now);
    } else {
      lanes.add(lane, ticket);
      holdCheckAt = Math.min(holdCheckAt, breaker.worthWaitingUntil(ticket));
      serveQueue(now);
    }
  }

  void grantOutOfTurn(Ticket ticket, long now) {
    ticket.outOfTurn = true;
    grant(ticket, false, now);
  }

  /** Takes a ticket out of the queue, and returns false if it was not there. */
  boolean leaveQueue(Ticket ticket) {
    boolean queued = ticket.state() == Ticket.State.WAITING && ticket.queueNumber > 0;
    if (queued) {
      lanes.remove(requireNonNull(ticket.lane), ticket);
    }
    return queued;
  }

  /** For a ticket that has left the queue because its time is up. */
  void timeIsUp(Ticket ticket, long now) {
    if (isShut() && !breaker.isHearsay()) {
      refuse(ticket, Refusal.CIRCUIT_OPEN, breaker.nextProbeAt());
    } else {
      cannotWait(ticket, obstacle(), now);
    }
  }

  /** After a long hint, refuses now the calls that it would outlast. */
  void dismissOutlasted(Lane lane, long now) {
    for (Ticket waiter : List.copyOf(lane.waiting)) {
      long notBefore = lane.pacer.certainlyNotBefore(waiter, 0, 0, now);
      if (notBefore > waiter.giveUpAt) {
        dismiss(waiter, Refusal.RATE_LIMIT, notBefore);
      }
    }
  }

  /** The breaker has changed, and some of the waiting calls may now wait in vain. */
  void reviewHold() {
    holdCheckAt = 0;
  }

  /** Grants and refuses all that is due, and sets the alarm for the rest. */
  void serveQueue(long now) {
    long next = breaker.advance(now);
    next = Math.min(next, capacity.advance(now, breaker.survivalTime(), lanes.waiting() > 0));
    if (lanes.waiting() > 0) {
      boolean probing = isShut();
      next = Math.min(next, grantWhileReady(probing, now));
      if (probing) {
        next = Math.min(Math.min(next, breaker.advance(now)), dismissHopeless(now));
      }
      alarm.ringBy(next);
    }
  }

  /** Returns when a pacer will be ready for the next call. */
  private long grantWhileReady(boolean probing, long now) {
    while (capacity.hasRoom() && (!probing || breaker.mayProbe(true, now))) {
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
      leaveQueue(first);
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
    boolean enforced =
        capacity.isBulkheadFull()
            || lane.pacer.isEnforced(now)
            || (isShut() && !breaker.isAdaptive());
    if (enforced || ticket.failures > 0) {
      long retryAt = isShut() ? breaker.nextProbeAt() : lane.certainlyNotBefore(ticket, now);
      refuse(ticket, refusal, retryAt);
    } else {
      grantOutOfTurn(ticket, now);
    }
  }

  private Refusal obstacle() {
    if (isShut()) {
      return Refusal.CIRCUIT_OPEN;
    }
    return capacity.isBulkheadFull() ? Refusal.BULKHEAD : Refusal.RATE_LIMIT;
  }

  private boolean isShut() {
    return !breaker.state().letsCallsPass();
  }

  private void grant(Ticket ticket, boolean probe, long now) {
    ticket.startedAt = now;
    capacity.take(ticket);
    breaker.started(ticket, probe);
    requireNonNull(ticket.lane).pacer.sent(ticket, now);
    ticket.moveTo(Ticket.State.GRANTED);
  }

  private void dismiss(Ticket waiter, Refusal refusal, long retryAt) {
    leaveQueue(waiter);
    refuse(waiter, refusal, retryAt);
    waiter.holder.wake();
  }

  private static void refuse(Ticket ticket, Refusal refusal, long retryAt) {
    ticket.refusal = refusal;
    ticket.retryAt = retryAt;
    ticket.moveTo(Ticket.State.REFUSED);
  }
}
