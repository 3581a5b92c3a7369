package dev.breakwater.fleet;

import dev.breakwater.call.Guard;
import dev.breakwater.observe.FleetStatus;
import dev.breakwater.policy.BreakerState;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.route.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This JVM's dealings with the others, one round at a time and on one thread. */
final class Member {
  static final long ROUND = 100 * Scheduler.MILLISECOND;

  private final String self;
  private final Guard guard;
  private final Peers peers;
  private Map<Target, SharedTarget> targets = Map.of();
  private @Nullable Report posted;
  private List<FleetStatus.Share> shares = List.of();

  /** When each target that an operator holds open was ordered so, by subject. */
  private volatile Map<String, Long> forcedOpen = Map.of();

  Member(String self, Guard guard) {
    this.self = self;
    this.guard = guard;
    this.peers = new Peers(self);
  }

  /** Reads the others' reports, acts on them, and posts its own if there is reason to. */
  void round(Board board) {
    Report last = posted == null ? post(new Draft(), board) : posted;
    List<Board.Entry> entries = board.read();
    peers.hear(entries, now());
    Draft draft = share();
    if (draft.replaces(last, now())) {
      post(draft, board);
    }
  }

  /** Goes on without the others, until the next round. */
  void standAlone() {
    posted = null;
    peers.forget();
    share();
  }

  /** Puts a new target under a standing order before its first call. Any thread may call this. */
  void welcome(Target target) {
    Long orderedAt = forcedOpen.get(SharedTarget.breakerSubject(target));
    if (orderedAt != null && target.isInference()) {
      target.gate().obey(BreakerState.FORCED_OPEN, orderedAt, now());
    }
  }

  FleetStatus status(String name, @Nullable String problem) {
    return new FleetStatus(
        name, problem == null, problem, peers.count() + 1, peers.ignored(), shares);
  }

  private Draft share() {
    Draft draft = new Draft();
    Map<Target, SharedTarget> live = new HashMap<>();
    for (Target target : guard.targets().all()) {
      if (target.isInference()) {
        SharedTarget known = targets.get(target);
        SharedTarget shared = known == null ? new SharedTarget(self, target, now()) : known;
        live.put(target, shared);
        shared.share(peers, guard.bench(), draft, now());
      }
    }
    targets = live;
    shares = draft.shares();
    forcedOpen = standingOrders();
    return draft;
  }

  private Map<String, Long> standingOrders() {
    Map<String, Long> orders = new HashMap<>();
    for (String subject : peers.subjects()) {
      if (subject.startsWith(News.BREAKER)) {
        var order = SharedBreaker.orderAmong(peers.on(subject, News.Breaker.class).values());
        if (order != null && order.forcedOpen()) {
          orders.put(subject, order.orderedAt());
        }
      }
    }
    return orders;
  }

  private Report post(Draft draft, Board board) {
    Report report = draft.report(self, now());
    board.post(report.write());
    posted = report;
    return report;
  }

  private long now() {
    return guard.scheduler().now();
  }
}
