package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.LONG_AGO;
import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.policy.Allotment;
import dev.breakwater.policy.LaneView;
import dev.breakwater.route.Bench;
import dev.breakwater.route.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Divides what one credential may send to one target among the JVMs that use it, in proportion to
 * their demand, so that a call waits about as long in any of them.
 */
final class SharedLimit {
  /** A backlog counts as the demand that would clear it in this time. */
  private static final double BACKLOG_SECONDS = 2;

  /** Keeps a share for a JVM that has been idle. */
  private static final double LEAST_DEMAND = 0.1;

  private static final long ALLOTMENT_HOLDS = SECOND;
  private static final long LEARNED_HOLDS = 20 * SECOND;

  /**
   * Within a hint up to this long, calls that pass may be the bucket's refill and prove nothing.
   */
  private static final long SHORT_HINT = 2 * SECOND;

  /**
   * A longer hint is followed only after this, so that a busy JVM can show that it still passes.
   */
  private static final long GRACE = 200 * MILLISECOND;

  private final String self;
  private final Target target;
  private final Flow arrivals;
  private final Map<String, Long> passedBy = new HashMap<>();
  private FleetPace pace = new FleetPace();
  private double lastLearned;
  private long lastLearnedHolds;
  private long passed;
  private Allotment allotment = Allotment.NONE;
  private long heardSpentUntil = LONG_AGO;

  SharedLimit(String self, Target target, LaneView lane, long now) {
    this.self = self;
    this.target = target;
    this.arrivals = new Flow(lane.arrivals(), now);
  }

  /** What this JVM was last given. */
  Allotment allotment() {
    return allotment;
  }

  /** Whether the fleet is paused, and needs every JVM's count to learn from it. */
  boolean isTakingStock(long now) {
    return pace.isPaused(now);
  }

  /** Acts on the others' news, and returns this JVM's own, if it has any. */
  News.@Nullable Limit share(LaneView lane, Map<String, News.Limit> others, Bench bench, long now) {
    News.Limit own =
        new News.Limit(
            arrivals.read(lane.arrivals(), now) + lane.waiting() / BACKLOG_SECONDS,
            lane.sent() - lane.refused(),
            lane.pausedAt(),
            lane.pausedAt() == LONG_AGO ? LONG_AGO : lane.pauseEnds(),
            pace.learned(now),
            bench.spentUntil(target, lane.credential()));
    Map<String, News.Limit> all = new HashMap<>(others);
    all.put(self, own);
    Allotment before = allotment;
    if (others.isEmpty()) {
      pace = new FleetPace();
      allotment = Allotment.NONE;
    } else {
      avoidSpentQuota(lane, others, bench, now);
      allotment = allot(lane, own, all, now);
    }
    allotment = orLastLearned(allotment, lane, now);
    if (Math.max(allotment.lapsesAt(), before.lapsesAt()) > now) {
      target.gate().allot(lane.credential(), allotment, now);
    }
    boolean limited =
        lane.scarce() || all.values().stream().anyMatch(news -> FleetPace.recalls(news, now));
    boolean involved = own.demand() > 0 || own.pauseEnds() > now;
    return (limited && involved) || own.spentUntil() > now ? own : null;
  }

  private Allotment allot(LaneView lane, News.Limit own, Map<String, News.Limit> all, long now) {
    List<News.Limit> believed = new ArrayList<>();
    double demand = 0;
    double othersPace = 0;
    long longHintEnds = LONG_AGO;
    int ahead = 0;
    for (Map.Entry<String, News.Limit> entry : all.entrySet()) {
      News.Limit news = entry.getValue();
      boolean longHint = news.pauseEnds() - news.pausedAt() > SHORT_HINT + GRACE;
      if (!longHint || (lane.passedAt() < news.pausedAt() && now - news.pausedAt() > GRACE)) {
        believed.add(news);
        longHintEnds = Math.max(longHintEnds, longHint ? news.pauseEnds() : LONG_AGO);
      }
      demand += news.demand() + LEAST_DEMAND;
      othersPace = Math.max(othersPace, news.pace());
      ahead += entry.getKey().compareTo(self) < 0 ? 1 : 0;
    }
    pace.advance(believed, countPassed(all), demand, now);
    double share = (own.demand() + LEAST_DEMAND) / demand;
    double rate = pace.learned(now) == 0 && othersPace > 0 ? othersPace : pace.perSecond(now);
    if (pace.learned(now) > 0) {
      lastLearned = pace.proven() * share;
      lastLearnedHolds = now + LEARNED_HOLDS;
    } else if (pace.hasSeenAPause()) {
      lastLearnedHolds = 0;
    }
    // JVMs that resume at once are refused at once by a small bucket, and stay in step for good.
    double gap = (double) SECOND / Math.max(rate, all.size());
    long stagger = (long) (ahead * gap);
    long pausedUntil = Math.max(longHintEnds, pace.pauseEnds() + stagger);
    return new Allotment(
        share, rate * share, pace.bucketSize() * share, pausedUntil, now + ALLOTMENT_HOLDS);
  }

  /**
   * When the others fall silent in a storm, each JVM's last part is still about right, and far
   * better than all of them searching at once. It holds while calls wait, and then it lapses.
   */
  private Allotment orLastLearned(Allotment fresh, LaneView lane, long now) {
    if (fresh.perSecond() > 0 || now >= lastLearnedHolds) {
      return fresh;
    }
    if (lane.waiting() == 0) {
      lastLearnedHolds = Math.min(lastLearnedHolds, now + ALLOTMENT_HOLDS);
    }
    return new Allotment(fresh.share(), lastLearned, 0, fresh.pausedUntil(), lastLearnedHolds);
  }

  /** Sums growth rather than counts, because JVMs come and go. */
  private long countPassed(Map<String, News.Limit> all) {
    passedBy.keySet().retainAll(all.keySet());
    all.forEach(
        (sender, news) -> {
          Long before = passedBy.put(sender, news.passed());
          passed += before == null ? 0 : news.passed() - before;
        });
    return passed;
  }

  /** Each finding is applied once, so that an answer on that credential ends it here. */
  private void avoidSpentQuota(
      LaneView lane, Map<String, News.Limit> others, Bench bench, long now) {
    for (News.Limit news : others.values()) {
      if (news.spentUntil() > Math.max(now, heardSpentUntil + SECOND)) {
        heardSpentUntil = news.spentUntil();
        bench.addHeard(target, lane.credential(), heardSpentUntil, now);
      }
    }
  }
}
