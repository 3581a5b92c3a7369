package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;

/** A provider's own bucket of requests or tokens, as far as its limit headers show it. */
final class ReportedLimit {
  /** Attempts sent this close together may arrive in any order. */
  private static final long VOLLEY = 20 * Scheduler.MILLISECOND;

  /** About the time from sending to the moment that the headers describe. */
  private static final long TRAVEL = 100 * Scheduler.MILLISECOND;

  private final TokenBucket bucket = new TokenBucket();
  private final Portion portion = new Portion(bucket, 0);
  private boolean scarce;
  private double takenInAll;
  private double takenBeforeVolley;
  private long volleyStart;
  private long newestReport = -1;

  long readyAt(double ahead, double cost) {
    // Either the estimate is far off or the provider will never take this call: let it say which.
    return cost > bucket.capacity() ? 0 : bucket.readyAt(ahead, cost);
  }

  /** Whether it is so far used up that it matters who else draws on it. */
  boolean isScarce(long now) {
    return scarce && bucket.level(now) < bucket.capacity();
  }

  void setShare(double share, long now) {
    portion.setShare(isScarce(now) ? share : 1, now);
  }

  long shareReadyAt(double cost) {
    return portion.readyAt(cost);
  }

  /** Returns a mark, by which a later report tells what its headers may not have counted. */
  double take(double cost, long now) {
    if (now - volleyStart > VOLLEY) {
      volleyStart = now;
      takenBeforeVolley = takenInAll;
    }
    bucket.take(Math.min(cost, bucket.capacity()), now);
    portion.take(cost, now);
    takenInAll += cost;
    return takenBeforeVolley + cost;
  }

  /** The attempt failed, and no header says that the provider counted it. */
  void refund(double cost, long now) {
    bucket.take(-Math.min(cost, bucket.capacity()), now);
    portion.take(-cost, now);
    takenInAll -= cost;
  }

  /** The headers describe the moment at which their attempt arrived, which may be long ago. */
  void report(Allowance allowance, long sentAt, double mark, long now) {
    if (sentAt < newestReport) {
      return;
    }
    newestReport = sentAt;
    double limit = (double) allowance.limit();
    double used = limit - allowance.remaining();
    double perSecond =
        used > 0 && allowance.untilFull() > 0
            ? Math.min(limit, used * SECOND / allowance.untilFull())
            : limit / 60;
    bucket.resize(perSecond, limit, now);
    double refilled = perSecond * Math.max(0, now - sentAt - TRAVEL) / SECOND;
    bucket.setLevel(allowance.remaining() + refilled - (takenInAll - mark), now);
    portion.level(now);
    scarce = used > limit / 2;
  }

  /** An answer came without the headers, so the limit may be gone. */
  void forget(long now) {
    if (bucket.isLimited()) {
      bucket.resize(0, 0, now);
      scarce = false;
    }
  }
}
