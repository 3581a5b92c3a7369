package dev.breakwater.runtime;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Event;
import dev.breakwater.call.Guard;
import dev.breakwater.config.Settings;
import dev.breakwater.log.Log;
import dev.breakwater.observe.FleetStatus;
import dev.breakwater.observe.Installation;
import dev.breakwater.observe.Ledger;
import dev.breakwater.threads.SystemScheduler;
import dev.breakwater.weave.Weaving;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The agent in this JVM, with its parts wired together. Every JVM pays for {@link #install}, so
 * that registers a transformer and no more. The guard waits for an HTTP client to be used, and all
 * else for the {@link Housekeeper}.
 */
final class Agent implements Supplier<Guard>, Housekeeper.Chores, Installation {
  private final String version;
  private final Weaving weaving;
  private final Housekeeper housekeeper = new Housekeeper(this);

  /** Held for a round of chores, which can be slow. Calls take only the agent's own lock. */
  private final Object chores = new Object();

  private volatile LiveSettings settings;
  private volatile boolean detached;
  private @Nullable Guard guard;
  private @Nullable Ledger ledger;
  private volatile @Nullable Background background;
  private boolean appIsRunning;
  private long watchedAt = System.nanoTime();

  Agent(String version, LiveSettings settings, Instrumentation instrumentation) {
    this.version = version;
    this.settings = settings;
    this.weaving = new Weaving(instrumentation, this);
  }

  void install() {
    weaving.install();
    Settings first = settings.current();
    if (settings.hasFiles()
        || first.adminPort() > 0
        || first.hasHealthChecks()
        || first.fleetUrl() != null) {
      housekeeper.start();
    }
  }

  LiveSettings settings() {
    return settings;
  }

  boolean isDetached() {
    return detached;
  }

  /** Goes on with these settings in an app that is running, and shows itself before it returns. */
  void resume(LiveSettings other) {
    synchronized (chores) {
      settings = other;
      detached = false;
      appIsRunning = true;
      tend();
      housekeeper.start();
    }
  }

  /**
   * Stands aside, and gives up the port, the beans and the housekeeper. The hooks stay, at the cost
   * of one lookup: calls under way rely on them to the end.
   */
  void detach() {
    synchronized (chores) {
      detached = true;
      housekeeper.stop();
      applySettings();
      if (background != null) {
        background.withdraw();
      }
    }
  }

  @Override
  public synchronized Guard get() {
    if (guard == null) {
      Ledger counts = new Ledger(this::wake);
      ledger = counts;
      guard =
          new Guard(
              wantedSettings(),
              new SystemScheduler(Log::fault),
              () -> ThreadLocalRandom.current().nextLong(),
              event -> hear(event, counts));
    }
    return guard;
  }

  @Override
  public long tend() {
    synchronized (chores) {
      if (detached) {
        return Housekeeper.ROUND;
      }
      // Rounds come early too, and a file has to stand still for a while.
      if (System.nanoTime() - watchedAt >= Housekeeper.ROUND * 9 / 10) {
        watchedAt = System.nanoTime();
        settings.watch();
      }
      Guard current = applySettings();
      Ledger counts = requireNonNull(ledger);
      if (background == null) {
        background = new Background(current, counts, this);
      }
      appIsRunning |= counts.targetsEver() > 0;
      return background.tend(appIsRunning);
    }
  }

  @Override
  public List<String> reload() {
    List<String> faults = settings.reload();
    applySettings();
    wake();
    return faults;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public Map<String, String> clients() {
    return weaving.clients();
  }

  @Override
  public @Nullable FleetStatus fleet() {
    return background == null ? null : background.fleetStatus();
  }

  @Override
  public @Nullable String settingsFile() {
    return Objects.toString(settings.file(), null);
  }

  @Override
  public List<String> settingsFaults() {
    return settings.faults();
  }

  private void hear(Event event, Ledger counts) {
    counts.accept(event);
    if (event instanceof Event.TargetAdded added && background != null) {
      background.targetAdded(added.target());
    }
  }

  private void wake() {
    if (!detached) {
      housekeeper.wake();
    }
  }

  private synchronized Guard applySettings() {
    Guard current = get();
    Settings wanted = wantedSettings();
    if (!current.settings().equals(wanted)) {
      current.configure(wanted);
    }
    return current;
  }

  private Settings wantedSettings() {
    return detached ? LiveSettings.off() : settings.current();
  }
}
