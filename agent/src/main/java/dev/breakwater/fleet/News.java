package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.SECOND;

import org.jspecify.annotations.Nullable;

/** What one JVM has to say about one subject. Its instants are on the clock of whoever holds it. */
sealed interface News {
  String BREAKER = "breaker ";
  String LIMIT = "limit ";

  String write(long now);

  /** Whether the others should hear of it before the next regular report. */
  boolean supersedes(@Nullable News posted);

  /** Returns null for a kind of subject that only a later release knows. */
  static @Nullable News read(String subject, Line.Reader line) {
    if (subject.startsWith(BREAKER)) {
      return new Breaker(
          line.rate(),
          line.past(),
          line.past(),
          line.past(),
          line.past(),
          line.past(),
          line.count() > 0);
    }
    return subject.startsWith(LIMIT)
        ? new Limit(
            line.rate(), line.count(), line.past(), line.instant(), line.rate(), line.instant())
        : null;
  }

  /**
   * About a target. The instants are those of {@link dev.breakwater.policy.BreakerView}.
   *
   * @param demand calls a second that come while it is open
   */
  record Breaker(
      double demand,
      long downSince,
      long triedAt,
      long passedAt,
      long recoveredAt,
      long orderedAt,
      boolean forcedOpen)
      implements News {

    @Override
    public String write(long now) {
      return new Line.Writer(now)
          .rate(demand)
          .instant(downSince)
          .instant(triedAt)
          .instant(passedAt)
          .instant(recoveredAt)
          .instant(orderedAt)
          .count(forcedOpen ? 1 : 0)
          .text();
    }

    @Override
    public boolean supersedes(@Nullable News posted) {
      return !(posted instanceof Breaker old)
          || downSince != old.downSince
          || triedAt != old.triedAt
          || passedAt > old.passedAt + SECOND
          || orderedAt != old.orderedAt;
    }
  }

  /**
   * About a target and a credential.
   *
   * @param demand calls a second that it would send if it could
   * @param passed attempts so far that met no 429
   * @param pausedAt when the latest 429 that paused it was sent
   * @param pace of the whole fleet, as it has learned it; 0 if it has not
   * @param spentUntil until when its routes avoid the credential for spent quota
   */
  record Limit(
      double demand, long passed, long pausedAt, long pauseEnds, double pace, long spentUntil)
      implements News {
    private static final double NOTABLE_CHANGE = 0.3;

    @Override
    public String write(long now) {
      return new Line.Writer(now)
          .rate(demand)
          .count(passed)
          .instant(pausedAt)
          .instant(pauseEnds)
          .rate(pace)
          .instant(spentUntil)
          .text();
    }

    @Override
    public boolean supersedes(@Nullable News posted) {
      return !(posted instanceof Limit old)
          || pauseEnds != old.pauseEnds
          || spentUntil != old.spentUntil
          || Math.abs(demand - old.demand) > 1 + NOTABLE_CHANGE * old.demand;
    }
  }
}
