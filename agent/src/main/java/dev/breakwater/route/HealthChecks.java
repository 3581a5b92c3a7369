package dev.breakwater.route;

import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.after;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Mode;
import dev.breakwater.config.Policies;
import dev.breakwater.config.Provider;
import dev.breakwater.config.Settings;
import dev.breakwater.dialect.HealthProbe;
import dev.breakwater.http.Request;
import dev.breakwater.log.Log;
import dev.breakwater.policy.Scheduler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Checks providers in the background, so that routes avoid one before a user's call fails on it.
 */
public final class HealthChecks {
  private static final int FAILURES_IN_A_ROW = 2;

  private final Targets targets;
  private final CheckResults results;
  private final Scheduler scheduler;
  private final Executor executor;
  private final Prober prober;
  private Map<String, Watch> watches = Map.of();
  private @Nullable Settings settings;

  /** Sends a check, and returns how the provider failed; null if it shows no sign of an outage. */
  public interface Prober {
    @Nullable String failureOf(Request request, long timeout);
  }

  /** What to ask a provider, and when. */
  private record Check(Provider provider, Policies.Health rules, String model) {}

  /** One provider's checks, which run one at a time and outlast a reload. */
  private static final class Watch {
    Check check;
    long startedAt = -1;
    boolean running;
    int failures;

    Watch(Check check) {
      this.check = check;
    }

    long dueAt() {
      return startedAt < 0 ? 0 : after(startedAt, check.rules.interval());
    }
  }

  public HealthChecks(
      Targets targets,
      CheckResults results,
      Scheduler scheduler,
      Executor executor,
      Prober prober) {
    this.targets = targets;
    this.results = results;
    this.scheduler = scheduler;
    this.executor = executor;
    this.prober = prober;
  }

  /** Starts the checks that are due, and returns when the next one is. */
  public synchronized long runDue(Settings current, boolean mayUseTls) {
    configure(current);
    long now = scheduler.now();
    long next = NEVER;
    for (Watch watch : watches.values()) {
      Check check = watch.check;
      if (!mayUseTls && requireNonNull(check.provider.base()).scheme().equals("https")) {
        continue;
      }
      if (!watch.running && now >= watch.dueAt()) {
        executor.execute(() -> run(watch, check));
        watch.running = true;
        watch.startedAt = now;
      }
      next =
          Math.min(next, watch.dueAt() > now ? watch.dueAt() : after(now, check.rules.interval()));
    }
    return next;
  }

  /** Forgets the providers that these settings no longer check at the same address. */
  public synchronized void configure(Settings current) {
    if (current.equals(settings)) {
      return;
    }
    settings = current;
    Map<String, Watch> kept = new HashMap<>();
    for (Provider provider : current.providers()) {
      Check check = current.mode() == Mode.OFF ? null : checkOf(provider, current);
      if (check != null) {
        Watch watch = watches.get(provider.name());
        boolean same =
            watch != null && requireNonNull(provider.base()).equals(watch.check.provider.base());
        watch = same ? requireNonNull(watch) : new Watch(check);
        watch.check = check;
        kept.put(provider.name(), watch);
      }
    }
    watches.forEach(
        (name, watch) -> {
          if (!watch.equals(kept.get(name))) {
            results.passed(name);
          }
        });
    watches = kept;
  }

  /** By the rules of the first of its models that has checks, and else by the provider's own. */
  private static @Nullable Check checkOf(Provider provider, Settings settings) {
    List<String> models = new ArrayList<>(settings.modelsOf(provider.name()));
    models.add("");
    for (String model : models) {
      Policies.Health rules = settings.policies(provider.name(), model).health();
      if (rules.interval() > 0) {
        return new Check(provider, rules, model);
      }
    }
    return null;
  }

  private void run(Watch watch, Check check) {
    String failure = null;
    try {
      failure = prober.failureOf(request(check), check.rules.timeout());
    } catch (RuntimeException | LinkageError bug) {
      Log.fault(bug);
    } finally {
      ended(watch, failure);
    }
  }

  private Request request(Check check) {
    Provider provider = check.provider;
    String model = check.model.isEmpty() ? modelInUse(provider) : check.model;
    boolean nothingToAsk = check.rules.probe().equals("completion") && model.isEmpty();
    String key = provider.apiKeys().isEmpty() ? null : provider.apiKeys().get(0);
    return HealthProbe.of(provider, key, nothingToAsk ? "models" : check.rules.probe(), model);
  }

  private String modelInUse(Provider provider) {
    for (Target target : targets.all()) {
      if (target.provider().equals(provider.name()) && target.gate().lastAnswerAt() >= 0) {
        return target.model();
      }
    }
    return "";
  }

  private synchronized void ended(Watch watch, @Nullable String failure) {
    watch.running = false;
    String name = watch.check.provider.name();
    if (!watch.equals(watches.get(name))) {
      return;
    }
    boolean wasFailing = results.isFailing(name);
    watch.failures = failure == null ? 0 : watch.failures + 1;
    if (watch.failures >= FAILURES_IN_A_ROW) {
      results.failed(name, scheduler.now());
      if (!wasFailing) {
        Log.warn(name + ": health checks fail (" + failure + "), so routes try it last");
      }
    } else if (wasFailing) {
      results.passed(name);
      Log.info(name + ": health checks no longer fail");
    }
  }
}
