package dev.breakwater.sim;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** How a simulated provider answers. Times are seconds since the run began. */
public interface Weather {
  double FAILURE_TIME = 0.01;

  /** A request as the provider sees it. {@code latency} is what a success would take. */
  record Ask(
      double at, Prompt prompt, String host, String model, double latency, RandomGenerator dice) {
    public Reply ok() {
      return new Reply(200, Map.of(), latency);
    }
  }

  /** Status 0 stands for a connection that is reset. */
  record Reply(int status, Map<String, String> headers, double after) {
    public static Reply error(int status) {
      return new Reply(status, Map.of(), FAILURE_TIME);
    }

    public static Reply limited(String hint) {
      return new Reply(429, hint.isEmpty() ? Map.of() : Map.of("retry-after", hint), FAILURE_TIME);
    }
  }

  Reply answer(Ask ask);

  static Weather failing(double share) {
    return ask -> ask.dice.nextDouble() < share ? Reply.error(503) : ask.ok();
  }

  static Weather down(double from, double to) {
    return during(from, to, ask -> Reply.error(503));
  }

  static Weather during(double from, double to, Weather bad) {
    return ask -> ask.at >= from && ask.at < to ? bad.answer(ask) : ask.ok();
  }

  static Weather stray429s(double share, String hint) {
    return ask -> ask.dice.nextDouble() < share ? Reply.limited(hint) : ask.ok();
  }

  static Weather throttle(double perSecond, double size, String hint) {
    Bucket bucket = new Bucket(perSecond, size);
    return ask -> bucket.take(1, ask.at) ? ask.ok() : Reply.limited(hint);
  }

  /** A limit on tokens, told in OpenAI's headers. */
  static Weather tokenLimit(double perMinute, ToDoubleFunction<Prompt> charge) {
    Bucket bucket = new Bucket(perMinute / 60, perMinute);
    return ask -> {
      double cost = charge.applyAsDouble(ask.prompt);
      boolean fits = bucket.take(cost, ask.at);
      Map<String, String> headers =
          new HashMap<>(
              Map.of(
                  "x-ratelimit-limit-tokens", Long.toString((long) perMinute),
                  "x-ratelimit-remaining-tokens", Long.toString((long) bucket.level),
                  "x-ratelimit-reset-tokens",
                      String.format(Locale.ROOT, "%.3fs", bucket.timeUntil(perMinute))));
      if (!fits) {
        headers.put("retry-after", Long.toString((long) Math.ceil(bucket.timeUntil(cost))));
      }
      return new Reply(fits ? 200 : 429, headers, fits ? ask.latency : FAILURE_TIME);
    };
  }

  /** A server that is down until it has restarted, and then takes only so many calls at once. */
  static Weather frail(int capacity, double upAt) {
    PriorityQueue<Double> busyUntil = new PriorityQueue<>();
    return ask -> {
      while (!busyUntil.isEmpty() && busyUntil.peek() <= ask.at) {
        busyUntil.remove();
      }
      if (ask.at < upAt || busyUntil.size() >= capacity) {
        return Reply.error(503);
      }
      busyUntil.add(ask.at + ask.latency);
      return ask.ok();
    };
  }

  /** The provider's own token bucket. */
  final class Bucket {
    private final double perSecond;
    private final double size;
    private double level;
    private double levelAt;

    Bucket(double perSecond, double size) {
      this.perSecond = perSecond;
      this.size = size;
      this.level = size;
    }

    boolean take(double cost, double now) {
      level = Math.min(size, level + (now - levelAt) * perSecond);
      levelAt = now;
      boolean fits = level >= cost;
      level -= fits ? cost : 0;
      return fits;
    }

    double timeUntil(double wanted) {
      return (wanted - level) / perSecond;
    }
  }
}
