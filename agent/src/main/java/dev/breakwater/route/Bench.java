package dev.breakwater.route;

import static dev.breakwater.policy.Scheduler.LONG_AGO;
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
  private final Map<String, Long> spentUntil = new ConcurrentHashMap<>();

  /** Avoids the credential for the leg's model, or for every model at its origin. */
  public void add(Leg leg, boolean everyModel, long now) {
    put(until, key(leg.target(), leg.credential(), everyModel), now + TIME_OUT);
  }

  /** Avoids a credential whose quota this JVM has found spent. */
  public void addSpent(Leg leg, long now) {
    add(leg, false, now);
    put(spentUntil, key(leg.target(), leg.credential(), false), now + TIME_OUT);
  }

  /** Avoids a credential on another JVM's word. */
  public void addHeard(Target target, long credential, long end, long now) {
    put(until, key(target, credential, false), Math.min(end, now + TIME_OUT));
  }

  /** Until when {@link #addSpent} holds; the past if it does not. */
  public long spentUntil(Target target, long credential) {
    return spentUntil.isEmpty()
        ? LONG_AGO
        : spentUntil.getOrDefault(key(target, credential, false), LONG_AGO);
  }

  public void remove(Leg leg) {
    spentUntil.remove(key(leg.target(), leg.credential(), false));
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

  private static void put(Map<String, Long> entries, String key, long end) {
    if (entries.size() >= MOST_ENTRIES) {
      entries.clear();
    }
    entries.put(key, end);
  }

  private static String key(Target target, long credential, boolean everyModel) {
    return credential + " " + target.origin() + (everyModel ? "" : " " + target.model());
  }
}
