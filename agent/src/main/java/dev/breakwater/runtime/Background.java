package dev.breakwater.runtime;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.call.Guard;
import dev.breakwater.config.RedisUrl;
import dev.breakwater.config.Settings;
import dev.breakwater.fleet.Fleet;
import dev.breakwater.observe.FleetStatus;
import dev.breakwater.observe.Installation;
import dev.breakwater.observe.Ledger;
import dev.breakwater.observe.Monitor;
import dev.breakwater.route.HealthChecks;
import dev.breakwater.route.Target;
import dev.breakwater.threads.AgentThreads;
import org.jspecify.annotations.Nullable;

/** What runs beside the calls: the monitor, the health checks and the fleet. */
final class Background {
  /** The first TLS connection fixes the JVM's trust store, which an app may set as it starts. */
  private static final long TIME_TO_SET_UP_TLS = 30 * SECOND;

  private final Guard guard;
  private final Monitor monitor;
  private final long startedAt;
  private @Nullable HealthChecks checks;
  private volatile @Nullable Fleet fleet;

  Background(Guard guard, Ledger ledger, Installation installation) {
    this.guard = guard;
    this.monitor = new Monitor(guard, ledger, installation);
    this.startedAt = guard.scheduler().now();
  }

  /** Returns the nanoseconds until there is more to do. */
  long tend(boolean appIsRunning) {
    if (checks == null && guard.settings().hasHealthChecks()) {
      checks =
          new HealthChecks(
              guard.targets(),
              guard.checks(),
              guard.scheduler(),
              AgentThreads.blocking(),
              new UrlProber());
    }
    boolean mayUseTls = appIsRunning || guard.scheduler().now() - startedAt > TIME_TO_SET_UP_TLS;
    long nextCheck = checks == null ? Long.MAX_VALUE : checks.runDue(guard.settings(), mayUseTls);
    tendFleet(mayUseTls);
    monitor.tend(appIsRunning);
    return nextCheck - guard.scheduler().now();
  }

  void withdraw() {
    if (checks != null) {
      checks.configure(guard.settings());
    }
    tendFleet(/* mayUseTls= */ false);
    monitor.withdraw();
  }

  @Nullable FleetStatus fleetStatus() {
    Fleet current = fleet;
    return current == null ? null : current.status();
  }

  void targetAdded(Target target) {
    Fleet current = fleet;
    if (current != null) {
      current.targetAdded(target);
    }
  }

  private void tendFleet(boolean mayUseTls) {
    Settings settings = guard.settings();
    RedisUrl url = settings.fleetUrl();
    Fleet current = fleet;
    if (current != null && (url == null || !current.isAt(url, settings.fleetName()))) {
      current.leave();
      current = null;
    }
    if (current == null && url != null && (mayUseTls || !url.tls())) {
      current = Fleet.join(guard, url, settings.fleetName());
    }
    fleet = current;
  }
}
