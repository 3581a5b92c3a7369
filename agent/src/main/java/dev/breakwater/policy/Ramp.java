package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;

/**
 * Lets calls back in gradually after an outage.
 *
 * <p>The window of calls in flight doubles with each round of answers, or with time where answers
 * are slow. A failure cuts it to what the target did accept, and it rests there for a while. A
 * server that is merely full stops failing at that size, and never takes more. One that fails at
 * random keeps failing during rests or keeps passing its ceiling, and once it has done either a few
 * times, failures no longer cut the window.
 */
final class Ramp {
  private static final int FIRST_WINDOW = 4;
  private static final int STRIKES = 3;
  private static final long REST = 400 * MILLISECOND;
  private static final long LONGEST_ROUND = 1000 * MILLISECOND;
  private static final int WIDE_OPEN = 1 << 20;

  private int window = FIRST_WINDOW;
  private int inFlight;
  private int step = FIRST_WINDOW;
  private long roundEnds;
  private long cutAt = -1;
  private boolean resting;
  private int answersUntilRested;
  private int ceiling;
  private int confirmations;
  private int failedRests;
  private int ceilingsPassed;

  Ramp(long now, long round) {
    startRound(now, round);
  }

  boolean hasRoom() {
    return inFlight < window;
  }

  void started() {
    inFlight++;
  }

  void ended() {
    inFlight--;
  }

  void answered() {
    if (!resting) {
      window++;
    } else if (--answersUntilRested <= 0) {
      endRest();
    }
  }

  /** Call after {@link #ended}. Returns whether the failure is put down to a full server. */
  boolean failed(long startedAt, long now) {
    if (startedAt >= cutAt && resting) {
      failedRests++;
    }
    if (failedRests >= STRIKES || ceilingsPassed >= STRIKES - 1) {
      resting = false;
      step = Math.max(step, ++window);
      return false;
    }
    window = Math.max(1, Math.min(window, inFlight));
    if (startedAt >= cutAt) {
      cutAt = now;
      resting = true;
      answersUntilRested = (2 * window + 2) << confirmations;
      roundEnds = now + (REST << Math.max(0, confirmations - 2));
      step = FIRST_WINDOW;
    }
    return true;
  }

  /** Applies what time alone changes. Returns when to do so next, or never once it is over. */
  long advance(long now, long round, boolean callsWaiting) {
    if (now >= roundEnds) {
      if (resting) {
        endRest();
      } else if (!callsWaiting || window >= WIDE_OPEN) {
        return NEVER;
      }
      window += step;
      step *= 2;
      startRound(now, round);
    }
    return roundEnds;
  }

  /** A round is long enough for a failure to show, unless failures are timeouts. */
  private void startRound(long now, long round) {
    roundEnds = now + Math.min(round, LONGEST_ROUND);
  }

  private void endRest() {
    resting = false;
    failedRests = 0;
    if (window <= ceiling + ceiling / 8) {
      confirmations = Math.min(confirmations + 1, 4);
    } else {
      ceilingsPassed += ceiling > 0 ? 1 : 0;
      confirmations = 0;
      ceiling = window;
    }
  }
}
