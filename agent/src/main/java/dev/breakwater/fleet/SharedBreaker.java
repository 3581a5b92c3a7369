package dev.breakwater.fleet;

import static dev.breakwater.policy.BreakerState.CLOSED;
import static dev.breakwater.policy.BreakerState.FORCED_OPEN;
import static dev.breakwater.policy.Scheduler.LONG_AGO;
import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.policy.BreakerView;
import dev.breakwater.policy.Gate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Weighs what the fleet says about one target.
 *
 * <p>A witness is a JVM whose own attempts show an outage. Its word is void once any JVM has had an
 * answer to an attempt sent after that outage began: then the fault lies with the witness, or is
 * over. Witnesses take turns to probe, the one that has waited longest first, so that a JVM that is
 * cut off cannot hide a recovery.
 */
final class SharedBreaker {
  private static final long WORD_HOLDS = 60 * SECOND;

  /** Attempts from different JVMs that are sent this close together may arrive in any order. */
  private static final long DOUBT = 50 * MILLISECOND;

  /** Time enough to hear that the JVM ahead has taken its turn. */
  private static final long TURN = 300 * MILLISECOND;

  private static final int LAST_TURN = 4;

  /** Up to this many calls a second in all, each may probe, as it would in a lone JVM. */
  private static final double FEW_CALLS = 3.5;

  private final Gate gate;
  private final Flow arrivals;

  SharedBreaker(Gate gate, long now) {
    this.gate = gate;
    this.arrivals = new Flow(gate.breakerView().arrivals(), now);
  }

  /** The news that holds the latest of an operator's orders, if any does. */
  static News.@Nullable Breaker orderAmong(Collection<News.Breaker> others) {
    return others.stream()
        .filter(news -> news.orderedAt() != LONG_AGO)
        .max(Comparator.comparingLong(News.Breaker::orderedAt))
        .orElse(null);
  }

  /** Acts on the others' news, and returns this JVM's own, if it has any. */
  News.@Nullable Breaker share(Collection<News.Breaker> others, long now) {
    if (!others.isEmpty() || !gate.state().letsCallsPass()) {
      followOrder(orderAmong(others), now);
      weigh(others, own(now), now);
    }
    News.Breaker own = own(now);
    return isAlarming(own, now) || others.stream().anyMatch(news -> isAlarming(news, now))
        ? own
        : null;
  }

  private void followOrder(News.@Nullable Breaker order, long now) {
    if (order != null && order.forcedOpen() != (gate.state() == FORCED_OPEN)) {
      gate.obey(order.forcedOpen() ? FORCED_OPEN : CLOSED, order.orderedAt(), now);
    }
  }

  private void weigh(Collection<News.Breaker> others, News.Breaker own, long now) {
    long recoveredAt = LONG_AGO;
    long passedAt = Math.max(own.passedAt(), own.recoveredAt());
    for (News.Breaker news : others) {
      recoveredAt = Math.max(recoveredAt, news.recoveredAt());
      passedAt = Math.max(passedAt, news.passedAt());
    }
    long aliveAt = Math.max(recoveredAt, passedAt);
    List<News.Breaker> witnesses =
        others.stream()
            .filter(news -> isWitness(news, now) && news.downSince() + DOUBT > aliveAt)
            .toList();
    if (witnesses.isEmpty()) {
      gate.dropSuspicion(recoveredAt, now);
    } else if (own.downSince() == LONG_AGO) {
      long since = witnesses.stream().mapToLong(News.Breaker::downSince).max().orElseThrow();
      gate.suspectOutage(since + DOUBT, now);
    } else {
      takeTurns(witnesses, own, now);
    }
  }

  private void takeTurns(List<News.Breaker> witnesses, News.Breaker own, long now) {
    double othersDemand = 0;
    long triedAt = own.triedAt();
    int ahead = 0;
    for (News.Breaker witness : witnesses) {
      othersDemand += witness.demand();
      triedAt = Math.max(triedAt, witness.triedAt());
      ahead += witness.demand() > 0 && witness.triedAt() < own.triedAt() ? 1 : 0;
    }
    if (othersDemand == 0 || othersDemand + own.demand() <= FEW_CALLS) {
      gate.probeAlone(now);
    } else {
      gate.yieldProbe(triedAt, Math.min(ahead, LAST_TURN) * TURN, now);
    }
  }

  private News.Breaker own(long now) {
    BreakerView view = gate.breakerView();
    return new News.Breaker(
        arrivals.read(view.arrivals(), now),
        view.downSince(),
        view.downSince() == LONG_AGO ? LONG_AGO : view.triedAt(),
        view.passedAt(),
        view.recoveredAt(),
        view.orderedAt(),
        view.state() == FORCED_OPEN);
  }

  private static boolean isAlarming(News.Breaker news, long now) {
    return news.forcedOpen() || isWitness(news, now);
  }

  private static boolean isWitness(News.Breaker news, long now) {
    return news.downSince() != LONG_AGO && now - news.triedAt() < WORD_HOLDS;
  }
}
