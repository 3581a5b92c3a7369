package dev.breakwater.policy;

import static dev.breakwater.policy.BreakerState.CLOSED;
import static dev.breakwater.policy.BreakerState.HALF_OPEN;
import static dev.breakwater.policy.BreakerState.OPEN;
import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.config.Policies;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One target's circuit breaker. With a failure threshold and an open duration given it is the
 * textbook machine. Left unset, each gives way to a rule that reopens the way sooner: any sign of
 * life closes the breaker, and where calls are few each of them may probe.
 *
 * <p>Opened on another JVM's word, it refuses nothing: the next call probes at once, and the rest
 * wait to see how that goes.
 */
final class Breaker {
  private static final long SHORTEST_SURVIVAL = 250 * MILLISECOND;
  private static final long SHORTEST_PROBE_LEASE = 10 * SECOND;
  private static final long LONGEST_WAIT_FOR_PROBE = 1500 * MILLISECOND;

  private final OutageEvidence evidence = new OutageEvidence();
  private final Testimony testimony = new Testimony();
  private final Average failureTime = new Average(0.2);
  private final ArrayDeque<Ticket> probes = new ArrayDeque<>(1);
  private final ProbeSchedule schedule;
  private final Average answerTime;
  private final Consumer<BreakerChange> listener;
  private Policies.Breaker rules;
  private volatile BreakerState state = CLOSED;

  /** Outcomes of attempts that started under another state do not move this one. */
  private int epoch;

  private int probeSuccesses;
  private long lastFailureAt;
  private boolean answeredSinceOpening = true;

  Breaker(Policies.Breaker rules, Average answerTime, Consumer<BreakerChange> listener) {
    this.rules = rules;
    this.schedule = new ProbeSchedule(rules);
    this.answerTime = answerTime;
    this.listener = listener;
  }

  void configure(Policies.Breaker changed) {
    if (changed.window() != rules.window()) {
      evidence.forget();
    }
    rules = changed;
    schedule.configure(changed, lastFailureAt);
  }

  BreakerState state() {
    return state;
  }

  boolean isAdaptive() {
    return isHearsay() || (rules.failureThreshold() == 0 && rules.failureRate() == 0);
  }

  boolean isHearsay() {
    return testimony.isHearsay();
  }

  BreakerView view() {
    return testimony.view(state);
  }

  long nextProbeAt() {
    return isProbing() ? schedule.nextProbeAt() : NEVER;
  }

  /** How long an attempt must last to be unlike this target's failures. */
  long survivalTime() {
    return Math.max(SHORTEST_SURVIVAL, 4 * failureTime.get());
  }

  void arrived(Ticket ticket, long now) {
    if (isProbing() && ticket.failures == 0) {
      testimony.arrivals++;
      ticket.mayProbeEarly = schedule.arrive(now) && !ticket.hasAlternative;
    }
  }

  boolean mayProbe(boolean early, long now) {
    return isProbing()
        && probes.size() < rules.halfOpenMaxCalls()
        && (early || now >= nextProbeAt());
  }

  /** Until when it is worth this call's while to wait for recovery; the past if it is not. */
  long worthWaitingUntil(Ticket ticket) {
    if (isHearsay()) {
      return NEVER;
    }
    if (!isProbing() || rules.hold() == 0) {
      return 0;
    }
    long until = schedule.probesInTime(ticket.giveUpAt) ? schedule.holdEnds() : 0;
    if (ticket.mayProbeEarly) {
      return Math.max(until, ticket.queuedAt + LONGEST_WAIT_FOR_PROBE);
    }
    Ticket probe = probes.peekLast();
    return probe == null ? until : Math.max(until, probe.startedAt + LONGEST_WAIT_FOR_PROBE);
  }

  void started(Ticket ticket, boolean probe) {
    if (probe) {
      probes.add(ticket);
      testimony.triedAt = ticket.startedAt;
      if (state == OPEN) {
        probeSuccesses = 0;
        schedule.probeBy(ticket.startedAt);
        change(HALF_OPEN, "probing");
      }
    } else if (state == CLOSED) {
      evidence.started(ticket, rules);
    }
    ticket.epoch = epoch;
  }

  /** The attempt produced output. A stream may yet be cut, so this only ends an outage. */
  void answered(Ticket ticket) {
    if (isSlow(ticket)) {
      return;
    }
    answeredSinceOpening = true;
    testimony.passedAt = Math.max(testimony.passedAt, ticket.startedAt);
    if (probes.remove(ticket) && ticket.epoch == epoch) {
      if (++probeSuccesses >= rules.successThreshold() || isHearsay()) {
        recover("a probe succeeded", ticket.answeredAt);
      }
    } else if (isProbing() && closesOnAnyLife() && ticket.startedAt > evidence.outageStart()) {
      recover("an attempt succeeded", ticket.answeredAt);
    }
  }

  void succeeded(Ticket ticket, long now) {
    if (isSlow(ticket)) {
      failed(ticket, now);
    } else if (ticket.gap != null && ticket.epoch == epoch) {
      open(evidence.succeeded(ticket, rules), now);
    } else if (state == CLOSED) {
      evidence.sawLife();
    }
  }

  void failed(Ticket ticket, long now) {
    failureTime.add(now - ticket.startedAt);
    lastFailureAt = now;
    testimony.triedAt = now;
    boolean current = ticket.epoch == epoch;
    if (probes.remove(ticket) && current) {
      evidence.sawFailure();
      if (!isHearsay()) {
        schedule.probeFailed(now);
      } else if (testimony.confirm()) {
        schedule.startHold(now);
        schedule.opened(now);
      }
      change(OPEN, "a probe failed");
    } else if (ticket.gap != null && current) {
      open(evidence.failed(ticket, ticket.gap, rules), now);
    }
  }

  /** The attempt says nothing about the target: a cancel, a rate limit, a bad request. */
  void ignored(Ticket ticket) {
    probes.remove(ticket);
    if (ticket.gap != null) {
      ticket.gap.close();
    }
  }

  /** Applies what time alone changes, and returns when to do so next. */
  long advance(long now) {
    if (!isProbing()) {
      return NEVER;
    }
    if (closesOnAnyLife()
        && !rules.openDurationGiven()
        && !isHearsay()
        && now - Math.max(lastFailureAt, nextProbeAt()) > OutageEvidence.STALE) {
      settle(CLOSED, "no failure for a long time", now);
      return NEVER;
    }
    long lease = Math.max(SHORTEST_PROBE_LEASE, 2 * answerTime.get());
    while (!probes.isEmpty() && now >= probes.getFirst().startedAt + lease) {
      probes.removeFirst();
    }
    long probeDue = nextProbeAt() > now ? nextProbeAt() : NEVER;
    if (probes.isEmpty()) {
      return probeDue;
    }
    Ticket probe = probes.getFirst();
    long survivesAt =
        closesOnAnyLife() && probe.epoch == epoch ? probe.startedAt + survivalTime() : NEVER;
    if (now >= survivesAt) {
      // An answer can take minutes. Waiting for it would outlast the hold of every other call.
      evidence.sawLife();
      recover("a probe outlived the failures", now);
      return NEVER;
    }
    return Math.min(probeDue, Math.min(survivesAt, probe.startedAt + lease));
  }

  /** An operator's order: one of the forced states, or {@code CLOSED} to start afresh. */
  void force(BreakerState forced, String cause, long givenAt, long now) {
    testimony.orderedAt = givenAt;
    settle(forced, cause, now);
  }

  void suspectOutage(long since, long now) {
    if (state == CLOSED && since > Math.max(testimony.closedAt, testimony.passedAt)) {
      testimony.borrow();
      evidence.assumeOutage(since);
      open("another JVM reports an outage", now);
      schedule.probeBy(now);
    }
  }

  void dropSuspicion(long recoveredAt, long now) {
    if (isProbing() && recoveredAt > testimony.downSince) {
      settle(CLOSED, "another JVM reports recovery", now);
    } else if (testimony.isBorrowed()) {
      settle(CLOSED, "no other JVM reports the outage any more", now);
    }
  }

  void yieldProbe(long triedAt, long delay) {
    if (isProbing() && !isHearsay()) {
      schedule.yieldTo(triedAt, delay, testimony);
    }
  }

  void probeAlone() {
    schedule.stopYielding();
  }

  private void recover(String cause, long now) {
    if (!isHearsay()) {
      testimony.recoveredAt = now;
    }
    settle(CLOSED, cause, now);
  }

  private void settle(BreakerState next, String cause, long now) {
    answeredSinceOpening = true;
    change(next, cause);
    testimony.outageOver(now);
    probeAlone();
  }

  private void open(@Nullable String cause, long now) {
    if (cause == null) {
      return;
    }
    if (answeredSinceOpening || now - schedule.holdEnds() > OutageEvidence.STALE) {
      schedule.startHold(now);
    }
    testimony.downSince = Math.min(evidence.outageStart(), now);
    answeredSinceOpening = false;
    schedule.opened(now);
    change(OPEN, cause);
  }

  private void change(BreakerState next, String cause) {
    BreakerState previous = state;
    state = next;
    epoch++;
    if (!isProbing()) {
      evidence.forget();
      probes.clear();
    }
    if (previous != next) {
      listener.accept(new BreakerChange(previous, next, cause));
    }
  }

  private boolean isProbing() {
    return state == OPEN || state == HALF_OPEN;
  }

  private boolean closesOnAnyLife() {
    return isHearsay() || (isAdaptive() && rules.successThreshold() == 1 && rules.slowCall() == 0);
  }

  private boolean isSlow(Ticket ticket) {
    return rules.slowCall() > 0 && ticket.answeredAt - ticket.startedAt > rules.slowCall();
  }
}
