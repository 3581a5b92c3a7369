package dev.breakwater.route;

import dev.breakwater.config.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** Puts a route's targets in the order in which one call tries them. */
final class Strategies {
  /** Under {@code fastest}, one call in this many goes elsewhere, to keep the timings current. */
  private static final int EXPLORE_ONE_IN = 20;

  private static final double LOWEST_HEALTH = 0.02;

  private Strategies() {}

  /** Ties keep the order of the settings. */
  static List<Router.Stop> order(
      Route.Strategy strategy, List<Router.Stop> stops, RandomGenerator dice, long now) {
    if (strategy == Route.Strategy.ORDERED || stops.size() < 2) {
      return stops;
    }
    // Each cost is read once: timings change under a sort.
    record Ranked(Router.Stop stop, double cost) {}
    List<Ranked> ranked = new ArrayList<>(stops.size());
    for (Router.Stop stop : stops) {
      ranked.add(new Ranked(stop, cost(strategy, stop.target(), dice, now)));
    }
    ranked.sort(Comparator.comparingDouble(Ranked::cost));
    if (strategy == Route.Strategy.FASTEST && dice.nextInt(EXPLORE_ONE_IN) == 0) {
      ranked.add(0, ranked.remove(dice.nextInt(1, ranked.size())));
    }
    return ranked.stream().map(Ranked::stop).toList();
  }

  private static double cost(
      Route.Strategy strategy, Target target, RandomGenerator dice, long now) {
    double health = Math.max(LOWEST_HEALTH, target.health().score(now));
    double input = target.terms().inputPrice();
    return switch (strategy) {
      case ORDERED -> 0;
      // The first of independent exponential waits falls to each in proportion to its rate.
      case WEIGHTED -> -Math.log(1 - dice.nextDouble()) / (target.terms().weight() * health);
      case FASTEST -> isUntried(target) ? 0 : expectedTime(target, health);
      case CHEAPEST -> target.terms().outputPrice() + (Double.isNaN(input) ? 0 : input);
    };
  }

  private static boolean isUntried(Target target) {
    return target.gate().lastAnswerAt() < 0
        && target.gate().lastFailureAt() < 0
        && target.gate().inFlight() == 0;
  }

  private static double expectedTime(Target target, double health) {
    long usual = target.gate().usualAnswerTime();
    return usual == 0 ? Double.MAX_VALUE : usual / (health * health);
  }
}
