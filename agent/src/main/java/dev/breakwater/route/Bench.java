package dev.breakwater.route;

import static dev.breakwater.policy.Scheduler.SECOND;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Credentials that routes avoid for a while, because their quota is spent or they were rejected.
 */
public final class Bench {
  private static final long TIME_OUT = 60 * SECOND;
  private static final int MOST_ENTRIES = 10_000;

  private final Map<String, Long> until = new ConcurrentHashMap<>();

  /** Avoids the credential for the leg's model, or for every model at its origin. */
  public void add(Leg leg, boolean everyModel, long now) {
    if (until.size() >= MOST_ENTRIES) {
      until.clear();
    }
    until.put(key(leg.target(), leg.credential(), everyModel), now + TIME_OUT);
  }

  public void remove(Leg leg) {
    until.remove(key(leg.target(), leg.credential(), false));
    until.remove(key(leg.target(), leg.credential(), true));
  }

  boolean holds(Target target, long credential, long now) {
    return !until.isEmpty()
        && (holds(key(target, credential, false), now)
            || holds(key(target, credential, true), now));
  }

  private boolean holds(String key, long now) {
    return until.computeIfPresent(key, (unused, end) -> end > now ? end : null) != null;
  }

  private static String key(Target target, long credential, boolean everyModel) {
    return credential + " " + target.origin() + (everyModel ? "" : " " + target.model());
  }
}
