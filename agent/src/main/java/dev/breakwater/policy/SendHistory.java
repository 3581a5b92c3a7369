package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;

/** When the latest attempts were sent, and which of them met a rate limit. */
final class SendHistory {
  private static final int SIZE = 128;

  /** Over less than this, the jitter of threads and networks drowns the rate. */
  private static final long SHORTEST_STRETCH = 40 * MILLISECOND;

  /** A bucket that refuses a call is not empty, only short of one. */
  private static final double LEFT_AT_A_REFUSAL = 0.85;

  private final long[] sentAt = new long[SIZE];
  private final boolean[] refused = new boolean[SIZE];
  private long count;

  /** A rate that the provider is known to allow, and the number of attempts that show it. */
  record Proof(double perSecond, double samples) {
    static final Proof NONE = new Proof(0, 0);

    /** The rate less the one call that may have been nearly refilled beforehand. */
    double atLeast() {
      return perSecond * (samples - 1) / samples;
    }

    Proof orBetter(Proof other) {
      return other.perSecond > perSecond ? other : this;
    }
  }

  /** Returns the attempt's number. */
  long sent(long now) {
    sentAt[slot(count)] = now;
    refused[slot(count)] = false;
    return count++;
  }

  long count() {
    return count;
  }

  void refused(long number) {
    if (number >= count - SIZE) {
      refused[slot(number)] = true;
    }
  }

  /** Refusals among the attempts within {@code reach} of this one, itself included. */
  int refusalsAround(long number, int reach) {
    int refusals = 0;
    long last = Math.min(count - 1, number + reach);
    for (long i = Math.max(oldest(), number - reach); i <= last; i++) {
      refusals += refused[slot(i)] ? 1 : 0;
    }
    return refusals;
  }

  /**
   * The highest rate shown by any stretch of attempts that starts at {@code first} or later and
   * ends at {@code last}. A bucket passes at most its size plus its rate times the stretch.
   */
  Proof provenRate(long first, long last, double bucketSize) {
    Proof best = Proof.NONE;
    int accepted = 0;
    for (long i = last; i >= Math.max(first, oldest()); i--) {
      accepted += refused[slot(i)] ? 0 : 1;
      long stretch = sentAt[slot(last)] - sentAt[slot(i)];
      if (stretch >= SHORTEST_STRETCH) {
        double refilled = accepted - bucketSize + LEFT_AT_A_REFUSAL;
        best = best.orBetter(new Proof(refilled * SECOND / stretch, refilled));
      }
    }
    return best;
  }

  private long oldest() {
    return Math.max(0, count - SIZE);
  }

  private static int slot(long number) {
    return (int) (number % SIZE);
  }
}
