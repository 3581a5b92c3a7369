package dev.breakwater.policy;

/** This JVM's part of a bucket that others draw on too. It limits nothing while it is the whole. */
final class Portion {
  private final TokenBucket whole;
  private final TokenBucket part = new TokenBucket();
  private final double smallest;
  private double share = 1;

  /** However small its share, it saves up at least {@code smallest}. */
  Portion(TokenBucket whole, double smallest) {
    this.whole = whole;
    this.smallest = smallest;
  }

  void setShare(double newShare, long now) {
    boolean wasWhole = !part.isLimited();
    share = newShare;
    double perSecond = share < 1 ? whole.perSecond() * share : 0;
    part.resize(perSecond, Math.max(smallest, whole.capacity() * share), now);
    if (wasWhole) {
      level(now);
    }
  }

  /** Takes its share of what the whole now holds. */
  void level(long now) {
    part.setLevel(Math.max(smallest, whole.level(now) * share), now);
  }

  long readyAt(double cost) {
    return part.readyAt(0, cost);
  }

  void take(double cost, long now) {
    part.take(cost, now);
  }
}
