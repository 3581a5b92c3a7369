package dev.breakwater.runtime;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.call.Guard;
import dev.breakwater.observe.Installation;
import dev.breakwater.observe.Ledger;
import dev.breakwater.observe.Monitor;
import dev.breakwater.route.HealthChecks;
import dev.breakwater.threads.AgentThreads;
import org.jspecify.annotations.Nullable;

/** What runs beside the calls: the monitor and the health checks. */
final class Background {
  /** The first TLS connection fixes the JVM's trust store, which an app may set as it starts. */
  private static final long TIME_TO_SET_UP_TLS = 30 * SECOND;

  private final Guard guard;
  private final Monitor monitor;
  private final long startedAt;
  private @Nullable HealthChecks checks;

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
    monitor.tend(appIsRunning);
    return nextCheck - guard.scheduler().now();
  }

  void withdraw() {
    if (checks != null) {
      checks.configure(guard.settings());
    }
    monitor.withdraw();
  }
}
