package dev.breakwater.observe;

import dev.breakwater.config.Route;
import dev.breakwater.config.Settings;
import dev.breakwater.route.CheckResults;
import dev.breakwater.route.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the open targets whose calls have nowhere else to go. */
final class Fallbacks {
  private final Settings settings;
  private final CheckResults checks;
  private final List<Ledger.Row> open;
  private final Set<String> openNames;

  Fallbacks(Settings settings, CheckResults checks, Ledger.Reading reading) {
    this.settings = settings;
    this.checks = checks;
    this.open = reading.rows().stream().filter(row -> !row.state().letsCallsPass()).toList();
    this.openNames = open.stream().map(row -> row.target().name()).collect(Collectors.toSet());
  }

  List<String> unprotected() {
    return open.stream()
        .filter(row -> settings.routes().stream().noneMatch(route -> covers(route, row)))
        .map(row -> row.target().name())
        .distinct()
        .sorted()
        .toList();
  }

  private boolean covers(Route route, Ledger.Row row) {
    Target target = row.target();
    String asked;
    if (route.matches(target.provider(), target.model())) {
      asked = target.model();
    } else if (row.counts().calls() == 0 && lists(route, target)) {
      // A spare that no call asks for is covered by the rest of its route.
      asked = route.model().equals(Route.ANY_MODEL) ? target.model() : route.model();
    } else {
      return false;
    }
    return route.targets().stream().anyMatch(stop -> isUsable(route, stop, asked));
  }

  private static boolean lists(Route route, Target target) {
    return route.targets().stream()
        .filter(stop -> stop.provider().name().equals(target.provider()))
        .anyMatch(stop -> modelOf(stop, target.model()).equals(target.model()));
  }

  private boolean isUsable(Route route, Route.Stop stop, String asked) {
    String provider = stop.provider().name();
    String model = modelOf(stop, asked);
    boolean tooDear = settings.model(provider, model).outputPrice() > route.maxPrice();
    return !tooDear
        && !checks.isFailing(provider)
        && !openNames.contains(Target.nameOf(provider, model));
  }

  private static String modelOf(Route.Stop stop, String asked) {
    return stop.model().equals(Route.ANY_MODEL) ? asked : stop.model();
  }
}
