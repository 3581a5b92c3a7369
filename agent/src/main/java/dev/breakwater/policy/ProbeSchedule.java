package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;
import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Policies;

/** When an open breaker next lets a probe through, and until when calls are held for one. */
final class ProbeSchedule {
  private static final double GROWTH = 1.5;
  private static final long GAP_WHILE_HOLDING = 750 * MILLISECOND;

  /** The JVMs that probe may be cut off while this one no longer is. */
  private static final long LONGEST_YIELD = 30 * SECOND;

  private final Demand demand = new Demand();

  private Policies.Breaker rules;
  private long gap;
  private long ownProbeAt;
  private long othersProbeUntil;
  private long holdEnds;

  ProbeSchedule(Policies.Breaker rules) {
    this.rules = rules;
  }

  void configure(Policies.Breaker changed, long lastFailureAt) {
    rules = changed;
    probeBy(after(lastFailureAt, changed.maxOpenDuration()));
  }

  long nextProbeAt() {
    return Math.max(ownProbeAt, othersProbeUntil);
  }

  long holdEnds() {
    return holdEnds;
  }

  /** Whether a probe is due within the hold, and in time for a call that gives up then. */
  boolean probesInTime(long giveUpAt) {
    return ownProbeAt <= Math.min(holdEnds, giveUpAt);
  }

  /** Counts a new call, and returns whether calls are so few that it may probe ahead of time. */
  boolean arrive(long now) {
    return demand.arrive(now, holdEnds)
        && now >= othersProbeUntil
        && rules.hold() > 0
        && !rules.openDurationGiven();
  }

  void startHold(long now) {
    holdEnds = after(now, rules.hold());
    demand.restart(now);
  }

  void opened(long now) {
    gap = rules.openDuration();
    ownProbeAt = probeAfter(now);
  }

  void probeFailed(long now) {
    gap = Math.min((long) (gap * GROWTH), rules.maxOpenDuration());
    ownProbeAt = probeAfter(now);
  }

  void probeBy(long instant) {
    ownProbeAt = Math.min(ownProbeAt, instant);
  }

  /** Counts another's probe as its own, so that the gaps grow as they would for one JVM. */
  void yieldTo(long triedAt, long delay, Testimony own) {
    double grown = rules.openDuration() + (GROWTH - 1) * (triedAt - own.downSince);
    gap = Math.min(Math.max(gap, (long) grown), rules.maxOpenDuration());
    long latest = after(own.triedAt, Math.max(LONGEST_YIELD, rules.maxOpenDuration()));
    othersProbeUntil = Math.min(after(probeAfter(triedAt), delay), latest);
  }

  void stopYielding() {
    othersProbeUntil = 0;
  }

  private long probeAfter(long now) {
    long wait = gap;
    if (!rules.openDurationGiven() && now < holdEnds) {
      long held = now - (holdEnds - rules.hold());
      wait = Math.min(Math.min(wait, holdEnds - now), Math.max(GAP_WHILE_HOLDING, held / 7));
    }
    return after(now, wait);
  }
}
