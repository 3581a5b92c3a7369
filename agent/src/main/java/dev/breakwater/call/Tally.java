package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.SECOND;
import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Policies;
import dev.breakwater.dialect.FailureKind;
import dev.breakwater.policy.Backoff;
import dev.breakwater.policy.Gate;
import dev.breakwater.route.Target;
import java.util.random.RandomGenerator;

/**
 * One call's attempts on one target, and when the next may start.
 *
 * <p>Where the user has set no timing, backoff follows the target. While it answers others, waiting
 * long buys nothing. While it answers nobody, the attempts left are spread over the breaker's hold,
 * so that a lone call rides out the same blips as a crowd, and gives up as soon.
 */
final class Tally {
  private static final long LONGEST_WHILE_OTHERS_SUCCEED = 800 * MILLISECOND;
  private static final long RECENTLY = 2 * SECOND;
  private static final int QUICK_ATTEMPTS = 4;

  /** Failures that are themselves slow would otherwise use up a call's patience in one or two. */
  private static final int FEWEST_ATTEMPTS = 3;

  private final Errand<?> errand;
  private final Target target;
  private final Policies policies;
  private int attempts;
  private int billed;
  private int outages;
  private long lastDelay;
  private long firstOutageAt = -1;

  /**
   * When the target may be tried again, with any credential; never, once the call is done with it.
   */
  long notBefore;

  Tally(Errand<?> errand, Target target) {
    this.errand = errand;
    this.target = target;
    this.policies = target.policies();
  }

  int attempts() {
    return attempts;
  }

  int outages() {
    return outages;
  }

  int attemptsLeft() {
    Policies.Retry retry = policies.retry();
    return billed >= retry.maxBilledAttempts() ? 0 : retry.maxAttempts() - attempts;
  }

  /** When to stop waiting for a target that has answered nobody since this call first failed. */
  long patienceEnds() {
    long hold = policies.breaker().hold();
    boolean silent = firstOutageAt >= 0 && target.gate().lastAnswerAt() < firstOutageAt;
    return silent && hold > 0 && !policies.retry().timingGiven()
        ? after(firstOutageAt, hold)
        : NEVER;
  }

  /**
   * Counts a request that the client lost and replaced within the running attempt. Returns false if
   * the allowance has no room for it, and then the resend is the client's own affair.
   */
  boolean countResend() {
    if (attemptsLeft() <= 1) {
      return false;
    }
    attempts++;
    billed++;
    return true;
  }

  /** Counts a failed attempt, and returns when the same credential may try again, or never. */
  long failed(Setback setback, long now) {
    attempts++;
    billed += setback.work() == Setback.Work.BILLED ? 1 : 0;
    boolean ofTarget =
        setback.kind() == FailureKind.TRANSIENT || setback.kind() == FailureKind.UNAVAILABLE;
    if (ofTarget && outages++ == 0) {
      firstOutageAt = now;
    }
    long retryAt = attemptsLeft() > 0 && errand.mayResend(setback) ? retryAt(setback, now) : NEVER;
    if (retryAt > errand.giveUpAt(target)
        || (setback.isOutage() && target.isInference() && !target.gate().mayRetry(attempts, now))) {
      retryAt = NEVER;
    }
    if (ofTarget || attemptsLeft() <= 0) {
      notBefore = retryAt;
    }
    return retryAt;
  }

  private long retryAt(Setback setback, long now) {
    if (setback.isStaleConnection()) {
      return now;
    }
    Policies.Retry retry = policies.retry();
    RandomGenerator dice = errand.guard().dice();
    lastDelay = Backoff.delay(retry, attempts, lastDelay, dice);
    long delay = lastDelay;
    if (!retry.timingGiven() && setback.isOutage()) {
      long patience = patienceEnds() - now;
      if (patience >= retry.minDelay()) {
        delay = Math.max(retry.minDelay(), Math.min(adapt(delay, now, dice), patience));
      } else if (attempts >= FEWEST_ATTEMPTS) {
        return NEVER;
      }
    }
    if (setback.hint() > 0) {
      // A pause releases callers in order. Other hints would bring them all back in one instant.
      long spread = setback.kind() == FailureKind.RATE_LIMIT ? 0 : setback.hint() / 10;
      delay = Math.max(delay, setback.hint() + (long) (dice.nextDouble() * spread));
    }
    return after(now, delay);
  }

  private long adapt(long delay, long now, RandomGenerator dice) {
    Gate gate = target.gate();
    if (!gate.state().letsCallsPass()) {
      return 0;
    }
    long end = Math.min(patienceEnds(), errand.giveUpAt(target));
    if (patienceEnds() != NEVER && attempts >= QUICK_ATTEMPTS) {
      double share = attemptsLeft() == 1 ? 1 : dice.nextDouble(0.75, 1.25) / attemptsLeft();
      return (long) ((end - now) * share);
    }
    boolean othersSucceed = gate.lastAnswerAt() >= 0 && now - gate.lastAnswerAt() < RECENTLY;
    long longest = othersSucceed ? LONGEST_WHILE_OTHERS_SUCCEED : end - now;
    return delay <= longest ? delay : (long) (longest * dice.nextDouble(0.5, 1));
  }
}
