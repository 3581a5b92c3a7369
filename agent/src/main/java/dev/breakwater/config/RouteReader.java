package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds the routes, and refuses those that would only fail once an outage needs them. */
final class RouteReader {

  private final Sections sections;
  private final Models models;
  private final Report report;

  RouteReader(Sections sections, Models models, Report report) {
    this.sections = sections;
    this.models = models;
    this.report = report;
  }

  /** The most specific first. */
  List<Route> read() {
    Map<String, Route> ordered = new TreeMap<>();
    Map<List<Object>, String> namesByMatch = new HashMap<>();
    for (Section section : sections.in(Scope.ROUTE)) {
      Route route = route(section);
      if (route != null) {
        ordered.put(
            (route.model().equals(Route.ANY_MODEL) ? "1" : "0")
                + (route.headerName() == null ? "1" : "0")
                + route.name(),
            route);
        String twin =
            namesByMatch.put(
                List.of(
                    route.provider(), route.model(), section.list(Key.MATCH_HEADER, String.class)),
                route.name());
        if (twin != null) {
          fault(
              section,
              Key.MATCH,
              "matches the same calls as route."
                  + twin
                  + "; keep one, or tell them apart with match-header");
        }
      }
    }
    return List.copyOf(ordered.values());
  }

  private @Nullable Route route(Section section) {
    if (!section.has(Key.MATCH) || !(section.has(Key.TARGETS) || section.has(Key.LAST_RESORT))) {
      Key missing = section.has(Key.MATCH) ? Key.TARGETS : Key.MATCH;
      sections.reject(
          section,
          section.fullName(missing) + " is missing; expected " + missing.type.expected(),
          report);
      return null;
    }
    String reference = section.find(Key.MATCH, String.class);
    Route.Stop match = reference == null ? null : resolve(section, Key.MATCH, reference);
    List<Route.Stop> targets = new ArrayList<>();
    for (String target : section.list(Key.TARGETS, String.class)) {
      Route.Stop stop = resolve(section, Key.TARGETS, target);
      if (stop != null) {
        targets.add(stop);
      }
    }
    if (match == null) {
      return null;
    } else if (!section.has(Key.TARGETS)) {
      targets.add(match);
    }
    for (Route.Stop target : targets) {
      if (!target.provider().name().equals(match.provider().name())) {
        checkReachable(section, match.provider(), target.provider());
      }
      checkPriced(
          section,
          target.provider().name(),
          (target.model().equals(Route.ANY_MODEL) ? match : target).model());
    }
    List<String> header = section.list(Key.MATCH_HEADER, String.class);
    return new Route(
        section.name,
        match.provider().name(),
        match.model(),
        header.isEmpty() ? null : header.get(0),
        header.isEmpty() ? null : header.get(1),
        List.copyOf(targets),
        section.get(Key.STRATEGY, Route.Strategy.class),
        section.number(Key.MAX_PRICE, Double.POSITIVE_INFINITY),
        section.find(Key.LAST_RESORT, String.class));
  }

  private Route.@Nullable Stop resolve(Section section, Key key, String reference) {
    try {
      return models.resolve(reference);
    } catch (BadValue bad) {
      fault(section, key, bad.reason);
      return null;
    }
  }

  private void checkReachable(Section section, Provider from, Provider to) {
    if (from.dialect() != null && to.dialect() != null && from.dialect() != to.dialect()) {
      fault(
          section,
          Key.TARGETS,
          speaks(from)
              + " but "
              + speaks(to)
              + ", and a route does not translate; "
              + remedy(from, to));
    }
    Url base = to.base();
    if (base == null) {
      if (!isGiven(to, Key.URL)) {
        fault(
            section,
            Key.TARGETS,
            to.name() + " has no base URL; set provider." + to.name() + ".url");
      }
    } else if (Vendor.at(base.host()) != null
        && !hasCredential(to)
        && !(from.base() != null && base.sameOrigin(from.base()))) {
      fault(
          section,
          Key.TARGETS,
          to.name()
              + " has no key, and the app's own goes to no other host; set provider."
              + to.name()
              + ".api-key");
    }
  }

  private boolean hasCredential(Provider provider) {
    for (String header : provider.headers().keySet()) {
      if (header.equals("authorization") || header.endsWith("api-key")) {
        return true;
      }
    }
    return isGiven(provider, Key.API_KEY) || isGiven(provider, Key.API_KEY_FILE);
  }

  /** True for a faulty value too, which has its own message. */
  private boolean isGiven(Provider provider, Key key) {
    Section section = sections.find(Scope.PROVIDER, provider.name());
    return section != null && section.has(key);
  }

  private static String speaks(Provider provider) {
    return provider.name()
        + " speaks the "
        + Text.lower(String.valueOf(provider.dialect()))
        + " dialect";
  }

  private static String remedy(Provider from, Provider to) {
    List<String> bases = new ArrayList<>();
    for (Provider provider : List.of(from, to)) {
      if (provider.dialect() != Dialect.OPENAI) {
        bases.add("provider." + provider.name() + ".url=" + compatibleBase(provider));
      }
    }
    return "use the OpenAI-compatible base: "
        + String.join(" and ", bases)
        + (from.dialect() == Dialect.OPENAI ? "" : ", with an OpenAI client in the app");
  }

  private static String compatibleBase(Provider provider) {
    Vendor vendor = Vendor.named(provider.vendor());
    if (vendor == null) {
      vendor = Vendor.named(Text.lower(String.valueOf(provider.dialect())));
    }
    if (vendor != null && !vendor.compatibleBase().isEmpty()) {
      return vendor.compatibleBase();
    }
    return (provider.base() == null ? "http://HOST:PORT" : provider.base().origin()) + "/v1";
  }

  private void checkPriced(Section section, String provider, String model) {
    boolean cheapest = section.get(Key.STRATEGY, Route.Strategy.class) == Route.Strategy.CHEAPEST;
    if ((cheapest || section.has(Key.MAX_PRICE)) && !models.isPriced(provider, model)) {
      fault(
          section,
          cheapest ? Key.STRATEGY : Key.MAX_PRICE,
          provider
              + "/"
              + model
              + " has no price; set model.LABEL.id and model.LABEL.price.output");
    }
  }

  private void fault(Section section, Key key, String message) {
    report.fault(section.entry(key).where() + ": " + message);
  }
}
