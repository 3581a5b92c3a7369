package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.SECOND;

/**
 * A bucket that refills steadily, and limits nothing until it is given a rate. A cost above its
 * capacity passes when it is full and leaves a debt, so that large calls are never starved.
 */
final class TokenBucket {
  private double perSecond;
  private double capacity;
  private double level;
  private long levelAt;

  boolean isLimited() {
    return perSecond > 0;
  }

  double perSecond() {
    return perSecond;
  }

  double capacity() {
    return capacity;
  }

  /** Changes the rate and size, keeping the level. A bucket that had no rate starts full. */
  void resize(double newPerSecond, double newCapacity, long now) {
    level = isLimited() ? Math.min(level(now), newCapacity) : newCapacity;
    levelAt = now;
    perSecond = newPerSecond;
    capacity = newCapacity;
  }

  void setLevel(double newLevel, long now) {
    level = Math.min(newLevel, capacity);
    levelAt = now;
  }

  /** When a call of this cost can go, once calls that cost {@code ahead} in all have gone. */
  long readyAt(double ahead, double cost) {
    double missing = ahead + Math.min(cost, capacity) - level;
    return !isLimited() || missing <= 0
        ? 0
        : Scheduler.after(levelAt, (long) Math.ceil(missing / perSecond * SECOND));
  }

  /** A negative cost is a refund. */
  void take(double cost, long now) {
    if (isLimited()) {
      setLevel(level(now) - cost, now);
    }
  }

  double level(long now) {
    return Math.min(capacity, level + perSecond * (now - levelAt) / SECOND);
  }
}
