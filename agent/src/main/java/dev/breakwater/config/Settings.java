package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One immutable, checked reading of the settings. */
public final class Settings {

  private final Sections sections;
  private final Providers providers;
  private final HostSet guarded;
  private final Models models;
  private final List<Route> routes;
  private final Mode mode;
  private final LogLevel logLevel;
  private final int refusalStatus;

  Settings(Sections sections, @Nullable Path file, Report report) {
    this.sections = sections;
    providers = new Providers(sections, file, report);
    guarded = providers.guarded;
    models = new Models(sections, providers, report);
    routes = new RouteReader(sections, models, report).read();
    mode = sections.global.get(Key.MODE, Mode.class);
    logLevel = sections.global.get(Key.LOG_LEVEL, LogLevel.class);
    refusalStatus = sections.global.get(Key.REFUSAL_STATUS, Double.class).intValue();
  }

  /**
   * Reads the text of a settings file, with no environment and no system properties.
   *
   * @throws IllegalArgumentException with one fault per line
   */
  public static Settings parse(String propertiesText) {
    Loaded loaded =
        SettingsLoader.load(
            PropertiesSyntax.entries("settings", propertiesText),
            null,
            Map.of(),
            new Properties(),
            new Report());
    if (loaded.settings() == null) {
      throw new IllegalArgumentException(String.join("\n", loaded.faults()));
    }
    return loaded.settings();
  }

  public Mode mode() {
    return mode;
  }

  public LogLevel logLevel() {
    return logLevel;
  }

  /** The status of a local response, or 0 where the agent picks. */
  public int refusalStatus() {
    return refusalStatus;
  }

  /** The port of the HTTP endpoints, or 0 where they are off. */
  public int adminPort() {
    return sections.global.get(Key.ADMIN_PORT, Double.class).intValue();
  }

  public String adminBind() {
    return sections.global.get(Key.ADMIN_BIND, String.class);
  }

  /** Null where this JVM shares nothing with others. */
  public @Nullable RedisUrl fleetUrl() {
    Object url = sections.global.get(Key.FLEET_URL, Object.class);
    return url instanceof Double || mode == Mode.OFF ? null : (RedisUrl) url;
  }

  public String fleetName() {
    return sections.global.get(Key.FLEET_NAME, String.class);
  }

  /** Whether a provider or a model, or all of them, are given background checks. */
  public boolean hasHealthChecks() {
    return !sections.turnedOn(Key.HEALTH_INTERVAL).isEmpty();
  }

  /** The {@code fault.*} settings that are at work, each as {@code key=value}. */
  public List<String> drills() {
    return mode == Mode.ENFORCE
        ? sections.turnedOn(Key.FAULT_ERROR_RATE, Key.FAULT_DELAY)
        : List.of();
  }

  /** Takes a host in any letter case, and IPv6 without brackets. Allocates nothing. */
  public boolean guards(String host, int port) {
    return guarded.contains(host, port);
  }

  /** By the longest base URL that fits, else by built-in host, else named host:port. */
  public Provider providerAt(Url url) {
    return providers.at(url);
  }

  /** The providers that have a url in the settings. */
  public List<Provider> providers() {
    return providers.withUrl;
  }

  /** Builds a target's policies; callers keep the result. */
  public Policies policies(String provider, @Nullable String model) {
    List<Section> layers = new ArrayList<>(List.of(sections.global));
    Section ofProvider = sections.find(Scope.PROVIDER, provider);
    if (ofProvider != null) {
      layers.add(ofProvider);
    }
    Section ofModel = model == null ? null : models.section(provider, model);
    if (ofModel != null) {
      layers.add(ofModel);
    }
    return new PolicyReader(layers).read();
  }

  public Model model(String provider, String model) {
    return models.get(provider, model);
  }

  /**
   * The models of this provider that the settings name: those with a label, then those in routes.
   */
  public List<String> modelsOf(String provider) {
    List<Route.Stop> stops = new ArrayList<>(models.labelled());
    for (Route route : routes) {
      stops.addAll(route.targets());
    }
    return stops.stream()
        .filter(stop -> stop.provider().name().equals(provider))
        .map(Route.Stop::model)
        .filter(model -> !model.equals(Route.ANY_MODEL))
        .distinct()
        .toList();
  }

  /** An exact model comes before any model, then a route with a header before one without. */
  public List<Route> routes() {
    return routes;
  }

  /** Every global key, and every other key that was given, with secrets masked. */
  public SortedMap<String, String> effective() {
    SortedMap<String, String> shown = new TreeMap<>();
    sections.showInto(shown);
    for (Key key : Key.values()) {
      if (key.scope == Scope.GLOBAL) {
        shown.put(key.pattern, key.type.show(sections.global.get(key, Object.class)));
      }
    }
    // These four yield to one another.
    Policies global = new PolicyReader(List.of(sections.global)).read();
    showDuration(shown, Key.BASE_DELAY, global.retry().baseDelay());
    showDuration(shown, Key.MIN_DELAY, global.retry().minDelay());
    showDuration(shown, Key.MAX_DELAY, global.retry().maxDelay());
    showDuration(shown, Key.MAX_OPEN_DURATION, global.breaker().maxOpenDuration());
    return Collections.unmodifiableSortedMap(shown);
  }

  private static void showDuration(Map<String, String> shown, Key key, long nanos) {
    shown.put(key.pattern, Quantities.showDuration((double) nanos));
  }
}
