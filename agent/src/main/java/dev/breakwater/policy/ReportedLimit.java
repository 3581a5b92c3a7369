package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;

/** A provider's own bucket of requests or tokens, as far as its limit headers show it. */
final class ReportedLimit {
  private final TokenBucket bucket = new TokenBucket();
  private double takenInAll;
  private long newestReport = -1;

  long readyAt(double ahead, double cost) {
    // Either the estimate is far off or the provider will never take this call: let it say which.
    return cost > bucket.capacity() ? 0 : bucket.readyAt(ahead, cost);
  }

  /** Returns a mark, by which a later report tells what was sent after this attempt. */
  double take(double cost, long now) {
    bucket.take(Math.min(cost, bucket.capacity()), now);
    takenInAll += cost;
    return takenInAll;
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
    double refilled = perSecond * (now - sentAt) / SECOND;
    bucket.setLevel(allowance.remaining() + refilled - (takenInAll - mark), now);
  }

  /** An answer came without the headers, so the limit may be gone. */
  void forget(long now) {
    if (bucket.isLimited()) {
      bucket.resize(0, 0, now);
    }
  }
}
