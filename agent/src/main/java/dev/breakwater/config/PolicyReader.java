package dev.breakwater.config;

import java.util.List;
import java.util.Set;

/** Builds policies from layers of settings: the global one first, the narrowest last. */
final class PolicyReader {

  private static final List<Key> TIMING =
      List.of(
          Key.MAX_ATTEMPTS,
          Key.MAX_ELAPSED,
          Key.BASE_DELAY,
          Key.MIN_DELAY,
          Key.MAX_DELAY,
          Key.MULTIPLIER,
          Key.JITTER);

  private final List<Section> layers;

  PolicyReader(List<Section> layers) {
    this.layers = layers;
  }

  Policies read() {
    return new Policies(
        retry(),
        breaker(),
        new Policies.Limit(
            number(Key.REQUESTS_PER_MINUTE),
            number(Key.TOKENS_PER_MINUTE),
            whole(Key.MAX_CONCURRENT),
            whole(Key.MAX_WAITING),
            whole(Key.MAX_BLOCKED_THREADS),
            whole(Key.MAX_REPLAY_BODY)),
        new Policies.Timeout(
            nanos(Key.ATTEMPT_TIMEOUT),
            nanos(Key.FIRST_TOKEN_TIMEOUT),
            nanos(Key.STREAM_IDLE_TIMEOUT)),
        value(Key.STREAM_MODE, String.class).equals("buffered"),
        new Policies.Health(
            nanos(Key.HEALTH_INTERVAL),
            nanos(Key.HEALTH_TIMEOUT),
            value(Key.HEALTH_PROBE, String.class)),
        new Policies.Fault(
            number(Key.FAULT_ERROR_RATE), whole(Key.FAULT_STATUS), nanos(Key.FAULT_DELAY)));
  }

  private Policies.Retry retry() {
    // Where delays disagree, the narrower one wins, and any given one beats a default.
    long base = nanos(Key.BASE_DELAY);
    if (depth(Key.MIN_DELAY) > depth(Key.BASE_DELAY)) {
      base = Math.max(base, nanos(Key.MIN_DELAY));
    }
    if (depth(Key.MAX_DELAY) >= Math.max(depth(Key.BASE_DELAY), 0)) {
      boolean narrowerMin = depth(Key.MIN_DELAY) > depth(Key.MAX_DELAY);
      base = Math.min(base, Math.max(nanos(Key.MAX_DELAY), narrowerMin ? nanos(Key.MIN_DELAY) : 0));
    }
    boolean timingGiven = false;
    for (Key key : TIMING) {
      timingGiven |= isGiven(key);
    }
    return new Policies.Retry(
        whole(Key.MAX_ATTEMPTS),
        whole(Key.MAX_BILLED_ATTEMPTS),
        nanos(Key.MAX_ELAPSED),
        base,
        Math.min(nanos(Key.MIN_DELAY), base),
        Math.max(nanos(Key.MAX_DELAY), base),
        number(Key.MULTIPLIER),
        value(Key.JITTER, Policies.Jitter.class),
        number(Key.JITTER_FACTOR),
        Set.copyOf(layer(Key.STATUSES).list(Key.STATUSES, Integer.class)),
        isGiven(Key.STATUSES),
        number(Key.BUDGET),
        timingGiven);
  }

  private Policies.Breaker breaker() {
    long open = nanos(Key.OPEN_DURATION);
    return new Policies.Breaker(
        whole(Key.FAILURE_THRESHOLD),
        number(Key.FAILURE_RATE),
        whole(Key.WINDOW),
        nanos(Key.SLOW_CALL),
        open,
        Math.max(open, nanos(Key.MAX_OPEN_DURATION)),
        isGiven(Key.OPEN_DURATION),
        whole(Key.HALF_OPEN_MAX_CALLS),
        whole(Key.SUCCESS_THRESHOLD),
        nanos(Key.HOLD));
  }

  /** The narrowest layer that gives the key, or -1. */
  private int depth(Key key) {
    int depth = layers.size() - 1;
    while (depth >= 0 && !layers.get(depth).has(key)) {
      depth--;
    }
    return depth;
  }

  private boolean isGiven(Key key) {
    return depth(key) >= 0;
  }

  private Section layer(Key key) {
    return layers.get(Math.max(depth(key), 0));
  }

  private <T> T value(Key key, Class<T> type) {
    return layer(key).get(key, type);
  }

  private double number(Key key) {
    return value(key, Double.class);
  }

  private int whole(Key key) {
    return (int) number(key);
  }

  private long nanos(Key key) {
    return (long) number(key);
  }
}
