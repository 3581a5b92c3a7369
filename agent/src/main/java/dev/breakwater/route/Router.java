package dev.breakwater.route;

import dev.breakwater.config.Provider;
import dev.breakwater.config.Route;
import dev.breakwater.config.Settings;
import dev.breakwater.dialect.Credentials;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Works out where a call may go, by one reading of the settings. */
public final class Router {
  private final Settings settings;
  private final Targets targets;
  private final CheckResults checks;
  private final RandomGenerator dice;
  private final Bench bench = new Bench();
  private final Map<String, Long> replayLimits = new ConcurrentHashMap<>();

  /** Each call asks twice, and the next call is likely to go the same way. */
  private volatile @Nullable Site lastSite;

  /** Whose an address is. It leaves the query out, which may hold a key. */
  private record Site(String host, int port, String path, Provider provider, long replayLimit) {
    boolean isAt(Url url) {
      return port == url.port() && host.equals(url.host()) && path.equals(url.path());
    }
  }

  /** One of a route's targets, as it applies to one call. */
  record Stop(Target target, Provider provider, boolean sameProvider) {}

  public Router(Settings settings, Targets targets, CheckResults checks, RandomGenerator dice) {
    this.settings = settings;
    this.targets = targets;
    this.checks = checks;
    this.dice = dice;
  }

  public Settings settings() {
    return settings;
  }

  public Bench bench() {
    return bench;
  }

  /**
   * The largest body to capture. The model is in the body, so only the provider can narrow this.
   */
  public long replayLimit(Url url) {
    return siteOf(url).replayLimit;
  }

  public Plan plan(Request request, Intent intent, long now) {
    Url url = request.url();
    Provider provider = siteOf(url).provider;
    Target asked = targets.of(provider.name(), url, intent.model(), intent.inference(), now);
    long credential = Credentials.fingerprint(request);
    Route route = intent.inference() ? match(provider, intent, request) : null;
    List<Leg> legs = List.of();
    if (route != null && intent.replayable() && !intent.pinned() && !intent.signed()) {
      List<Stop> stops = stops(route, provider, url, intent, now);
      legs =
          legs(
              Strategies.order(route.strategy(), stops, dice, now),
              asked,
              request,
              credential,
              now);
    }
    return new Plan(
        provider,
        asked,
        legs.isEmpty() ? List.of(new Leg(asked, provider, null, credential, true, false)) : legs,
        route == null ? null : route.lastResort());
  }

  private Site siteOf(Url url) {
    Site site = lastSite;
    if (site == null || !site.isAt(url)) {
      Provider provider = settings.providerAt(url);
      site = new Site(url.host(), url.port(), url.path(), provider, replayLimit(provider.name()));
      lastSite = site;
    }
    return site;
  }

  private long replayLimit(String provider) {
    Long limit = replayLimits.get(provider);
    if (limit == null) {
      limit = settings.policies(provider, null).limit().maxReplayBody();
      if (replayLimits.size() < Targets.MOST_TARGETS) {
        replayLimits.put(provider, limit);
      }
    }
    return limit;
  }

  private @Nullable Route match(Provider provider, Intent intent, Request request) {
    for (Route route : settings.routes()) {
      String header = route.headerName();
      if (route.matches(provider.name(), intent.model())
          && (header == null || hasValue(request.headers().first(header), route))) {
        return route;
      }
    }
    return null;
  }

  private static boolean hasValue(@Nullable String found, Route route) {
    return found != null && found.strip().equals(route.headerValue());
  }

  private List<Stop> stops(Route route, Provider called, Url url, Intent intent, long now) {
    List<Stop> stops = new ArrayList<>(route.targets().size());
    for (Route.Stop listed : route.targets()) {
      String model = listed.model().equals(Route.ANY_MODEL) ? intent.model() : listed.model();
      boolean same = listed.provider().name().equals(called.name());
      Url base = same ? url : listed.provider().base();
      if (base == null || (intent.embedding() && !model.equals(intent.model()))) {
        continue;
      }
      Target target = targets.of(listed.provider().name(), base, model, true, now);
      boolean tooDear = target.terms().outputPrice() > route.maxPrice();
      if (!tooDear && !isListed(target, stops)) {
        stops.add(new Stop(target, same ? called : listed.provider(), same));
      }
    }
    return stops;
  }

  private static boolean isListed(Target target, List<Stop> stops) {
    for (Stop stop : stops) {
      if (stop.target == target) {
        return true;
      }
    }
    return false;
  }

  /** On the app's own provider its credential goes first, and configured keys are its spares. */
  private List<Leg> legs(
      List<Stop> stops, Target asked, Request request, long appCredential, long now) {
    List<Leg> legs = new ArrayList<>();
    for (Stop stop : stops) {
      Url base = stop.provider.base();
      if (stop.sameProvider) {
        legs.add(leg(stop, null, appCredential, asked, now));
      } else if (stop.provider.apiKeys().isEmpty()) {
        legs.add(leg(stop, null, 0, asked, now));
      }
      if (!stop.sameProvider || base == null || base.sameOrigin(request.url())) {
        for (String key : stop.provider.apiKeys()) {
          if (!stop.sameProvider || !Credentials.carries(request, key)) {
            legs.add(leg(stop, key, Credentials.fingerprint(key), asked, now));
          }
        }
      }
    }
    return legs;
  }

  private Leg leg(Stop stop, @Nullable String key, long credential, Target asked, long now) {
    boolean reserve = bench.holds(stop.target, credential, now) || checks.speakAgainst(stop.target);
    return new Leg(stop.target, stop.provider, key, credential, stop.target == asked, reserve);
  }
}
