package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.LONG_AGO;
import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the whole fleet's rate limit from its 429s. Every JVM works it out from the same reports.
 *
 * <p>A 429 pauses the fleet, and the provider's bucket is empty at every such pause, so what passed
 * between two of them is its refill. After the first pause the fleet tries the rate that it is
 * asked for. If several JVMs are then refused together, it keeps the rate that passed, and raises
 * that until it is refused again or no longer matters. Where 429s do not behave like such a bucket,
 * or the bucket is too small for JVMs that send independently, each is left to learn alone.
 */
final class FleetPace {
  private static final long MEMORY = 30 * SECOND;

  /** Time enough for every JVM to hear of a pause and to report its count. */
  private static final long SHORTEST_PAUSE = 500 * MILLISECOND;

  private static final double SLOWEST_TRIAL = 8;
  private static final int CLUSTER_REACH = 8;

  /** The calls of n JVMs bunch by chance, in proportion to the root of n. */
  private static final double BUNCHING = 4;

  private static final double MARGIN = 0.985;
  private static final double AGREEMENT = 1.25;
  private static final int FUTILE = 2;
  private static final double FAR_ABOVE = 2;
  private static final double SHORTEST_LEVEL_SECONDS = 3;
  private static final double LONGEST_LEVEL_SECONDS = 25;

  private enum Phase {
    TRYING(0.7, 0),
    SEEKING(0.15, 0.1),
    KEEPING(0.03, 0.02),
    ALONE(0, 0);

    /** After t seconds of growth the rate is exp(slope t + bend t²) times its base. */
    final double slope;

    final double bend;

    Phase(double slope, double bend) {
      this.slope = slope;
      this.bend = bend;
    }
  }

  /**
   * A pause of the whole fleet.
   *
   * @param passed the fleet's count of attempts that had passed by then
   * @param refill the rate at which they passed since the pause before
   */
  private record Pause(long at, long ends, long passed, double refill) {}

  /**
   * The sending that follows a pause.
   *
   * @param bucket the most that the provider's bucket can hold
   * @param doubts runs in a row that were refused at a rate that had passed before
   */
  private record Run(Pause after, Phase phase, double base, double bucket, int doubts) {
    double grownFor(long now) {
      // A bucket that overflows during a pause wastes time, which must be earned back first.
      double wasted = seconds(after.ends - after.at) - bucket / base;
      double level = Math.max(SHORTEST_LEVEL_SECONDS, LONGEST_LEVEL_SECONDS * Math.min(wasted, 1));
      return Math.max(0, seconds(now - after.ends) - (phase == Phase.KEEPING ? level : 0));
    }

    double rate(long now) {
      double time = grownFor(now);
      return base * Math.exp((phase.slope + phase.bend * time) * time);
    }
  }

  private Run run = alone(new Pause(LONG_AGO, LONG_AGO, 0, 0));

  /** During a pause, the run that will follow it by the reports so far. */
  private @Nullable Run next;

  private boolean lifted;

  /** Whether the news tells of a pause that the next one would be compared with. */
  static boolean recalls(News.Limit news, long now) {
    return now - news.pauseEnds() < MEMORY;
  }

  void advance(List<News.Limit> fleet, long passed, double demand, long now) {
    if (next != null && now >= next.after.ends) {
      run = next;
      lifted = false;
    }
    next = null;
    long at = LONG_AGO;
    long ends = LONG_AGO;
    for (News.Limit news : fleet) {
      at = Math.max(at, news.pausedAt());
      ends = Math.max(ends, Math.max(news.pauseEnds(), news.pausedAt() + SHORTEST_PAUSE));
    }
    boolean fresh = at > run.after.at + SHORTEST_PAUSE / 2;
    if (fresh && now < ends && (run.phase != Phase.ALONE || at - run.after.ends > MEMORY)) {
      double refill = (passed - run.after.passed) / seconds(at - run.after.at);
      next = judge(new Pause(at, ends, passed, refill), fleet, demand);
    } else if (run.grownFor(now) > 0 && run.rate(now) > FAR_ABOVE * Math.max(demand, run.base)) {
      lifted = true;
    }
  }

  boolean isPaused(long now) {
    return now < pauseEnds();
  }

  boolean hasSeenAPause() {
    return pauseEnds() != LONG_AGO;
  }

  long pauseEnds() {
    return current().after.ends;
  }

  /** The fleet's rate; 0 if each JVM is to find its own. */
  double perSecond(long now) {
    return lifted && next == null ? 0 : current().rate(now);
  }

  /** As above, but 0 while that is a mere trial. */
  double learned(long now) {
    return current().phase == Phase.TRYING ? 0 : perSecond(now);
  }

  /** The rate that is known to pass, before any growth. */
  double proven() {
    return current().base;
  }

  /** How many calls the provider is known to have saved up during the pause. */
  double bucketSize() {
    Run current = current();
    return Math.min(current.bucket, current.base * seconds(current.after.ends - current.after.at));
  }

  private Run current() {
    return next == null ? run : next;
  }

  private Run judge(Pause pause, List<News.Limit> fleet, double demand) {
    double passed = (double) (pause.passed - run.after.passed);
    // A window that is still shut says nothing about the rate at which it opens.
    if (run.phase == Phase.ALONE || pause.at - run.after.ends > MEMORY || passed <= 0) {
      return trial(pause, demand);
    }
    if (passed < BUNCHING * Math.sqrt(fleet.size())) {
      return lifted ? trial(pause, demand) : alone(pause);
    }
    if (!lifted && run.phase != Phase.TRYING) {
      return adjust(pause, passed, demand);
    }
    return isClustered(fleet, pause.at, lifted ? demand : run.rate(pause.at))
        ? new Run(pause, Phase.SEEKING, pause.refill, passed, 0)
        : alone(pause);
  }

  private Run adjust(Pause pause, double passed, double demand) {
    double time = run.grownFor(pause.at);
    int doubts = time == 0 ? run.doubts + 1 : 0;
    if (doubts >= FUTILE || pause.refill * AGREEMENT < run.after.refill) {
      return trial(pause, demand);
    }
    // A bucket that overflows during a pause hides its refill. But a rising rate cannot have
    // overshot the limit by more than it took to empty that bucket.
    double bucket = Math.min(run.bucket, passed);
    double refusedRate = run.rate(pause.at);
    double rise = refusedRate * (run.phase.slope + 2 * run.phase.bend * time);
    double proven = time == 0 ? 0 : refusedRate - Math.sqrt(2 * bucket * rise);
    double rate = Math.max(pause.refill, proven) * MARGIN;
    Phase phase = rate < run.base * AGREEMENT ? Phase.KEEPING : Phase.SEEKING;
    return new Run(pause, phase, rate, bucket, doubts);
  }

  private static Run trial(Pause pause, double demand) {
    return new Run(pause, Phase.TRYING, Math.max(demand, SLOWEST_TRIAL), 0, 0);
  }

  private static Run alone(Pause pause) {
    return new Run(pause, Phase.ALONE, 0, 0, 0);
  }

  /** Whether two JVMs were refused within a few attempts of one another. */
  private static boolean isClustered(List<News.Limit> fleet, long latest, double rate) {
    long[] refusals =
        fleet.stream()
            .mapToLong(News.Limit::pausedAt)
            .filter(at -> latest - at < SHORTEST_PAUSE)
            .sorted()
            .toArray();
    for (int i = 1; i < refusals.length; i++) {
      if (seconds(refusals[i] - refusals[i - 1]) * rate <= CLUSTER_REACH) {
        return true;
      }
    }
    return false;
  }

  private static double seconds(long nanos) {
    return (double) nanos / SECOND;
  }
}
