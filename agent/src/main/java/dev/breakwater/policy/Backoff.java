package dev.breakwater.policy;

import dev.breakwater.config.Policies;
import java.util.random.RandomGenerator;

/** Exponential backoff with jitter. */
public final class Backoff {
  private Backoff() {}

  /**
   * The wait after the given failure (the first is 1), between the minimum and maximum delay.
   *
   * @param previous the last wait of this call, or 0; decorrelated jitter builds on it
   */
  public static long delay(Policies.Retry retry, int failure, long previous, RandomGenerator dice) {
    double base = (double) retry.baseDelay();
    double nominal =
        Math.min(base * Math.pow(retry.multiplier(), failure - 1), (double) retry.maxDelay());
    double roll = dice.nextDouble();
    double jittered =
        switch (retry.jitter()) {
          case FULL -> nominal * roll;
          case EQUAL -> nominal * (1 + roll) / 2;
          case DECORRELATED -> base + roll * (3 * Math.max(base, (double) previous) - base);
          case PROPORTIONAL -> nominal * (1 + retry.jitterFactor() * (2 * roll - 1));
          case ADDITIVE -> nominal + retry.jitterFactor() * base * roll;
          case NONE -> nominal;
        };
    return Math.max(retry.minDelay(), Math.min((long) jittered, retry.maxDelay()));
  }
}
