package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.policy.SendHistory.Proof;

/**
 * Finds a rate limit from 429s alone.
 *
 * <p>Sending falls into runs, each ended by a pause. After the first pause the backlog goes out in
 * growing batches. If that passes, the 429 was a stray and nothing is learned. If a batch is
 * refused, what passed before it is the size of the provider's bucket, and from the size follows a
 * rate that the history proves. Calls are then paced at that rate. The pace stays level for as long
 * as another pause would cost dear, then grows ever faster until it is refused again or no longer
 * matters.
 *
 * <p>Refusals among attempts that pass are not a matter of pace. Once they have been seen, lone
 * refusals pause nobody else. Nor do any, for a while, once slowing down has proved not to help.
 */
final class PaceLearner {
  private static final int SMALLEST_BATCH = 8;
  private static final long SHORTEST_BATCH_GAP = 20 * MILLISECOND;
  private static final long LONGEST_BATCH_GAP = 250 * MILLISECOND;
  private static final int DENSE = 3;
  private static final int CLUSTER = 4;
  private static final int CLUSTER_REACH = 10;
  private static final int RARE = 12;
  private static final long STRAY_MEMORY = 30 * SECOND;
  private static final double DEEPEST_CUT = 0.7;
  private static final double MARGIN = 0.995;
  private static final int TRUSTED_SAMPLES = 12;
  private static final double LIFTED_AT_GROWTH = 10;
  private static final long SHORT_RUN = 2 * SECOND;
  private static final int FUTILE = 3;
  private static final long FUTILE_MEMORY = 60 * SECOND;
  private static final int SHUT_REACH = 24;

  private enum Mode {
    FREE,
    RELEASING,
    PACED
  }

  private final SendHistory history = new SendHistory();
  private final TokenBucket pace = new TokenBucket();
  private final Average refusalTime = new Average(0.3);
  private Mode mode = Mode.FREE;
  private long straysUntil;
  private boolean clustered;

  private long runStart;
  private long runFirst;
  private long lastSentAt;
  private int refusals;
  private long firstRefused;
  private long previousFirst;
  private long previousEnd = -STRAY_MEMORY;
  private long previousRelease;
  private int likeReleases;

  private int batchLeft;
  private long nextBatchAt;

  private double bucketSize;
  private double sustainedRate;
  private double baseRate;
  private double rate;
  private long growthStart;
  private int futility;
  private long futileUntil;
  private long ledUntil;

  long readyAt(long now) {
    if (mode == Mode.PACED) {
      grow(now);
    }
    return switch (mode) {
      case FREE -> 0;
      case RELEASING -> batchLeft > 0 ? 0 : nextBatchAt;
      case PACED -> pace.readyAt(0, 1);
    };
  }

  /** A guess at when a call can go that has this many before it; 0 if there is no telling. */
  long expectedAt(int ahead) {
    boolean trusted = mode == Mode.PACED && growthStart > lastSentAt && futility == 0;
    return trusted && lastSentAt >= ledUntil ? pace.readyAt(ahead, 1) : 0;
  }

  long sent(long now) {
    lastSentAt = now;
    if (mode == Mode.PACED) {
      pace.take(1, now);
    } else if (mode == Mode.RELEASING) {
      if (batchLeft == 0) {
        batchLeft = (int) Math.max(SMALLEST_BATCH, (history.count() - runFirst) / 4);
      }
      batchLeft--;
      long gap = refusalTime.get() * 3 / 2;
      nextBatchAt = now + Math.max(SHORTEST_BATCH_GAP, Math.min(gap, LONGEST_BATCH_GAP));
    }
    return history.sent(now);
  }

  /** Keeps a pace that was found elsewhere. Once that lapses, it learns on from there. */
  void follow(Allotment allotment, long now) {
    if (allotment.perSecond() == 0) {
      if (now < ledUntil) {
        ledUntil = 0;
        runFirst = history.count();
        release(SMALLEST_BATCH);
      }
      return;
    }
    mode = Mode.PACED;
    baseRate = allotment.perSecond();
    rate = baseRate;
    bucketSize = allotment.bucketSize();
    ledUntil = allotment.lapsesAt();
    growthStart = ledUntil;
    sustainedRate = 0;
    straysUntil = 0;
    futility = 0;
    futileUntil = 0;
    pace.resize(rate, burst(), now);
  }

  /** Nobody is waiting. Once the last batch has had time to be refused, the release is over. */
  void idle(long now) {
    if (mode == Mode.RELEASING
        && refusals == 0
        && history.count() > runFirst
        && now >= nextBatchAt) {
      mode = Mode.FREE;
      previousRelease = 0;
    }
  }

  /** Records a 429, and returns whether every caller should pause for it. */
  boolean refused(long number, boolean hinted, long took, long now) {
    refusalTime.add(took);
    history.refused(number);
    if (now < futileUntil && history.refusalsAround(number, SHUT_REACH) < SHUT_REACH - 2) {
      return false;
    }
    if (number < runFirst) {
      return hinted && now >= straysUntil;
    }
    if (refusals == 0 && history.refusalsAround(number, CLUSTER_REACH) < CLUSTER) {
      if (now < straysUntil) {
        straysUntil = now + STRAY_MEMORY;
        return false;
      }
      if (!hinted && mode != Mode.PACED) {
        return false;
      }
    }
    futileUntil = 0;
    clustered |= now < straysUntil;
    straysUntil = 0;
    firstRefused = refusals++ == 0 ? number : Math.min(firstRefused, number);
    return true;
  }

  /** The pause is over, and all refusals of the run are in. */
  void resume(boolean oneFirst, long now) {
    long accepted = history.count() - runFirst - refusals;
    long sentSinceRefusal = history.count() - firstRefused;
    boolean dense =
        (refusals >= DENSE && refusals * 4L >= sentSinceRefusal) || (clustered && refusals >= 2);
    boolean sameAgain =
        previousRelease > 0
            && Math.abs(accepted - previousRelease) <= 1 + accepted / 16
            && sentSinceRefusal <= refusals + 1;
    likeReleases = sameAgain ? likeReleases + 1 : 0;
    if (now < ledUntil) {
      previousRelease = 0;
    } else if (refusals == 0 || accepted <= 0) {
      // A window that is still shut says nothing about the rate at which it opens.
      release(refusals > 0 || oneFirst ? 1 : SMALLEST_BATCH);
    } else if (mode == Mode.PACED) {
      adjustPace(accepted, now);
    } else if (mode == Mode.RELEASING && (dense || likeReleases >= 2)) {
      startPace(accepted, now);
    } else {
      boolean rareAgain = mode == Mode.FREE && accepted >= RARE && now - previousEnd < STRAY_MEMORY;
      if (!dense && !clustered && (rareAgain || sentSinceRefusal - refusals >= DENSE)) {
        straysUntil = now + STRAY_MEMORY;
      }
      previousRelease = mode == Mode.RELEASING ? accepted : 0;
      release(oneFirst ? 1 : SMALLEST_BATCH);
    }
    previousFirst = runFirst;
    previousEnd = lastSentAt;
    runFirst = history.count();
    runStart = now;
    refusals = 0;
    clustered = false;
  }

  private void release(int firstBatch) {
    mode = Mode.RELEASING;
    batchLeft = firstBatch;
  }

  private void startPace(long accepted, long now) {
    bucketSize = (double) accepted;
    Proof sustained = sincePreviousRun(accepted);
    sustainedRate = sustained.atLeast();
    // The run before may have been a mere handful of calls, so read it with caution.
    Proof before = history.provenRate(previousFirst, runFirst - 1, bucketSize + 0.5);
    setPace(sustained.orBetter(before).perSecond(), now, now);
    previousRelease = 0;
  }

  private void adjustPace(long accepted, long now) {
    boolean brief = lastSentAt - runStart < SHORT_RUN || accepted <= DENSE;
    boolean wasTrusted = lastSentAt < growthStart;
    // A refusal at a rate that is known to pass says that the rate is not what matters.
    boolean contradiction = wasTrusted || (brief && rate <= sustainedRate * 1.2);
    futility = contradiction ? futility + 1 : brief ? futility : 0;
    if (contradiction && futility >= FUTILE - 1) {
      // First suppose that they are strays. If they are too many for that, this comes round again.
      straysUntil = now + STRAY_MEMORY;
      futileUntil = futility >= FUTILE ? now + FUTILE_MEMORY : 0;
      release(SMALLEST_BATCH);
      return;
    }
    bucketSize = Math.min(bucketSize, (double) accepted);
    Proof sustained = sincePreviousRun(accepted);
    sustainedRate = Math.max(sustainedRate, sustained.atLeast());
    Proof proof =
        sustained
            .orBetter(history.provenRate(runFirst, history.count() - 1, bucketSize))
            .orBetter(new Proof(rate * DEEPEST_CUT, 0));
    double highest = contradiction ? rate * 0.96 : rate;
    double proven = Math.min(proof.perSecond(), highest) * MARGIN;
    boolean trusted =
        contradiction
            || proof.samples() >= TRUSTED_SAMPLES
            || Math.abs(proven - baseRate) < baseRate / 12;
    // A small bucket overflows during a pause, and the pause must be earned back before the next.
    double wasted = (double) (now - lastSentAt) - bucketSize / proven * SECOND;
    long level = (long) Math.max(2.0 * SECOND, Math.min(25 * wasted, 25.0 * SECOND));
    setPace(proven, trusted ? now + level : now, now);
  }

  /** The bucket was empty at the end of both runs, so all that passed between was refilled. */
  private Proof sincePreviousRun(long accepted) {
    double stretch = (double) Math.max(MILLISECOND, lastSentAt - previousEnd);
    return new Proof((double) accepted * SECOND / stretch, (double) accepted);
  }

  private void setPace(double perSecond, long growsFrom, long now) {
    mode = Mode.PACED;
    baseRate = perSecond;
    rate = perSecond;
    growthStart = growsFrom;
    pace.resize(rate, burst(), now);
    pace.setLevel(Math.max(1, Math.min(rate * (now - lastSentAt) / SECOND, burst() - 1)), now);
  }

  private void grow(long now) {
    double seconds = (double) (now - growthStart) / SECOND;
    if (seconds <= 0 || refusals > 0) {
      return;
    }
    double growth = Math.exp(0.15 * seconds + 0.1 * seconds * seconds);
    if (growth >= LIFTED_AT_GROWTH) {
      runFirst = history.count();
      release(SMALLEST_BATCH);
    } else {
      rate = baseRate * growth;
      pace.resize(rate, burst(), now);
    }
  }

  /** A little over one call, so that a late timer does not lower the rate. */
  private double burst() {
    return Math.max(1.2, 0.7 * bucketSize);
  }
}
