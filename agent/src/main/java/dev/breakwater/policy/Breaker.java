package dev.breakwater.policy;

import static dev.breakwater.policy.BreakerState.CLOSED;
import static dev.breakwater.policy.BreakerState.HALF_OPEN;
import static dev.breakwater.policy.BreakerState.OPEN;
import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.SECOND;
import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Policies;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One target's circuit breaker. With a failure threshold and an open duration given it is the
 * textbook machine. Left unset, each gives way to a rule that reopens the way sooner: any sign of
 * life closes the breaker, and where calls are few each of them may probe.
 */
final class Breaker {
  private static final double OPEN_GROWTH = 1.5;
  private static final long LONGEST_GAP_WHILE_HOLDING = 750 * MILLISECOND;
  private static final long SHORTEST_SURVIVAL = 250 * MILLISECOND;
  private static final long SHORTEST_PROBE_LEASE = 10 * SECOND;
  private static final long LONGEST_WAIT_FOR_PROBE = 1500 * MILLISECOND;

  private final OutageEvidence evidence = new OutageEvidence();
  private final Demand demand = new Demand();
  private final Average failureTime = new Average(0.2);
  private final ArrayDeque<Ticket> probes = new ArrayDeque<>(1);
  private final Average answerTime;
  private final Consumer<BreakerChange> listener;
  private Policies.Breaker rules;
  private volatile BreakerState state = CLOSED;

  /** Outcomes of attempts that started under another state do not move this one. */
  private int epoch;

  private int probeSuccesses;
  private long openFor;
  private long nextProbeAt;
  private long holdEnds;
  private long lastFailureAt;
  private boolean answeredSinceOpening = true;

  Breaker(Policies.Breaker rules, Average answerTime, Consumer<BreakerChange> listener) {
    this.rules = rules;
    this.answerTime = answerTime;
    this.listener = listener;
  }

  void configure(Policies.Breaker changed) {
    if (changed.window() != rules.window()) {
      evidence.forget();
    }
    rules = changed;
    nextProbeAt = Math.min(nextProbeAt, after(lastFailureAt, changed.maxOpenDuration()));
  }

  BreakerState state() {
    return state;
  }

  boolean isAdaptive() {
    return rules.failureThreshold() == 0 && rules.failureRate() == 0;
  }

  long nextProbeAt() {
    return isProbing() ? nextProbeAt : NEVER;
  }

  /** How long an attempt must last to be unlike this target's failures. */
  long survivalTime() {
    return Math.max(SHORTEST_SURVIVAL, 4 * failureTime.get());
  }

  void arrived(Ticket ticket, long now) {
    if (isProbing() && ticket.failures == 0) {
      ticket.mayProbeEarly =
          demand.arrive(now, holdEnds)
              && rules.hold() > 0
              && !rules.openDurationGiven()
              && !ticket.hasAlternative;
    }
  }

  boolean mayProbe(boolean early, long now) {
    return isProbing() && probes.size() < rules.halfOpenMaxCalls() && (early || now >= nextProbeAt);
  }

  /** Until when it is worth this call's while to wait for recovery; the past if it is not. */
  long worthWaitingUntil(Ticket ticket) {
    if (!isProbing() || rules.hold() == 0) {
      return 0;
    }
    long until = nextProbeAt <= Math.min(holdEnds, ticket.giveUpAt) ? holdEnds : 0;
    if (ticket.mayProbeEarly) {
      return Math.max(until, ticket.queuedAt + LONGEST_WAIT_FOR_PROBE);
    }
    Ticket probe = probes.peekLast();
    return probe == null ? until : Math.max(until, probe.startedAt + LONGEST_WAIT_FOR_PROBE);
  }

  void started(Ticket ticket, boolean probe) {
    if (probe) {
      probes.add(ticket);
      if (state == OPEN) {
        probeSuccesses = 0;
        nextProbeAt = Math.min(nextProbeAt, ticket.startedAt);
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
    if (probes.remove(ticket) && ticket.epoch == epoch) {
      if (++probeSuccesses >= rules.successThreshold()) {
        change(CLOSED, "a probe succeeded");
      }
    } else if (isProbing() && closesOnAnyLife() && ticket.startedAt > evidence.outageStart()) {
      change(CLOSED, "an attempt succeeded");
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
    boolean current = ticket.epoch == epoch;
    if (probes.remove(ticket) && current) {
      evidence.sawFailure();
      openFor = Math.min((long) (openFor * OPEN_GROWTH), rules.maxOpenDuration());
      scheduleProbe(now);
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
        && now - Math.max(lastFailureAt, nextProbeAt) > OutageEvidence.STALE) {
      answeredSinceOpening = true;
      change(CLOSED, "no failure for a long time");
      return NEVER;
    }
    long lease = Math.max(SHORTEST_PROBE_LEASE, 2 * answerTime.get());
    while (!probes.isEmpty() && now >= probes.getFirst().startedAt + lease) {
      probes.removeFirst();
    }
    if (probes.isEmpty()) {
      return nextProbeAt > now ? nextProbeAt : NEVER;
    }
    Ticket probe = probes.getFirst();
    long survivesAt =
        closesOnAnyLife() && probe.epoch == epoch ? probe.startedAt + survivalTime() : NEVER;
    if (now >= survivesAt) {
      // An answer can take minutes. Waiting for it would outlast the hold of every other call.
      evidence.sawLife();
      answeredSinceOpening = true;
      change(CLOSED, "a probe outlived the failures");
      return NEVER;
    }
    return Math.min(survivesAt, probe.startedAt + lease);
  }

  /** An operator's order: one of the forced states, or {@code CLOSED} to start afresh. */
  void force(BreakerState forced) {
    answeredSinceOpening = true;
    change(forced, "an operator's order");
  }

  private void open(@Nullable String cause, long now) {
    if (cause == null) {
      return;
    }
    if (answeredSinceOpening || now - holdEnds > OutageEvidence.STALE) {
      holdEnds = after(now, rules.hold());
      demand.restart(now);
    }
    answeredSinceOpening = false;
    openFor = rules.openDuration();
    scheduleProbe(now);
    change(OPEN, cause);
  }

  private void scheduleProbe(long now) {
    long gap = openFor;
    if (!rules.openDurationGiven() && now < holdEnds) {
      gap = Math.min(gap, LONGEST_GAP_WHILE_HOLDING);
      if (now + gap > holdEnds) {
        gap = holdEnds - now;
      }
    }
    nextProbeAt = after(now, gap);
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
    return isAdaptive() && rules.successThreshold() == 1 && rules.slowCall() == 0;
  }

  private boolean isSlow(Ticket ticket) {
    return rules.slowCall() > 0 && ticket.answeredAt - ticket.startedAt > rules.slowCall();
  }
}
