package dev.breakwater.route;

import dev.breakwater.config.Settings;
import dev.breakwater.http.Url;
import dev.breakwater.policy.BreakerChange;
import dev.breakwater.policy.BreakerState;
import dev.breakwater.policy.Scheduler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The targets in use. Model names come from the app, so their number is bounded. */
public final class Targets {
  public static final int MOST_TARGETS = 2_000;

  /** Called under locks, so none of these may block. */
  public interface Listener {
    void added(Target target);

    void dropped(Target target);

    void breakerChanged(Target target, BreakerChange change);
  }

  private final Map<Key, Target> known = new ConcurrentHashMap<>();
  private final Scheduler scheduler;
  private final Listener listener;
  private Settings settings;

  public Targets(Settings settings, Scheduler scheduler, Listener listener) {
    this.settings = settings;
    this.scheduler = scheduler;
    this.listener = listener;
  }

  public Target of(String provider, Url url, String model, boolean inference, long now) {
    Key key = new Key(provider, url.host(), url.port(), model, inference);
    Target target = known.get(key);
    if (target == null) {
      target = add(key, url);
    } else {
      target.reused = true;
    }
    target.lastUsed = now;
    return target;
  }

  public Collection<Target> all() {
    return Collections.unmodifiableCollection(known.values());
  }

  /** Whether another model at this target's origin has answered since the target last did. */
  public boolean hasAnsweringSibling(Target target) {
    long silentSince = target.gate().lastAnswerAt();
    for (Target other : known.values()) {
      if (other.gate().lastAnswerAt() > Math.max(silentSince, other.gate().lastFailureAt())
          && other.origin().equals(target.origin())) {
        return true;
      }
    }
    return false;
  }

  /** Applies new settings, keeping every target's state. */
  public synchronized void configure(Settings changed) {
    settings = changed;
    known.values().forEach(target -> target.configure(changed));
  }

  private synchronized Target add(Key key, Url url) {
    Target target = known.get(key);
    if (target == null) {
      if (known.size() >= MOST_TARGETS) {
        dropLeastUseful();
      }
      target =
          new Target(
              key.provider,
              url.origin(),
              key.model,
              key.inference,
              settings,
              scheduler,
              listener::breakerChanged);
      known.put(key, target);
      listener.added(target);
    }
    return target;
  }

  /** Drops a quarter at a time, so that a flood of names costs each of them little. */
  private void dropLeastUseful() {
    record Candidate(Key key, Target target, int worth, long lastUsed) {}
    List<Candidate> candidates = new ArrayList<>(known.size());
    known.forEach(
        (key, target) ->
            candidates.add(new Candidate(key, target, worth(target), target.lastUsed)));
    candidates.sort(
        Comparator.comparingInt(Candidate::worth).thenComparingLong(Candidate::lastUsed));
    for (Candidate candidate : candidates.subList(0, MOST_TARGETS / 4)) {
      known.remove(candidate.key);
      listener.dropped(candidate.target);
    }
  }

  private static int worth(Target target) {
    boolean busy = target.waiting().get() > 0 || target.gate().inFlight() > 0;
    boolean tripped = target.gate().state() != BreakerState.CLOSED;
    return (tripped ? 4 : 0) + (busy ? 2 : 0) + (target.reused ? 1 : 0);
  }

  /** A record's own equals and hashCode take tens of milliseconds to link, on the first call. */
  private record Key(String provider, String host, int port, String model, boolean inference) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && port == key.port
          && inference == key.inference
          && model.equals(key.model)
          && host.equals(key.host)
          && provider.equals(key.provider);
    }

    @Override
    public int hashCode() {
      return (host.hashCode() * 31 + port) * 31 + model.hashCode();
    }
  }
}
