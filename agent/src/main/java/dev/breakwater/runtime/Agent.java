package dev.breakwater.runtime;

import dev.breakwater.call.Event;
import dev.breakwater.call.Guard;
import dev.breakwater.config.Loaded;
import dev.breakwater.config.Settings;
import dev.breakwater.config.SettingsLoader;
import dev.breakwater.log.Log;
import dev.breakwater.threads.SystemScheduler;
import dev.breakwater.weave.Weaving;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent and wires its parts together. Every JVM pays for what runs in {@link #start}, so
 * it reads the settings and registers a transformer, and no more; the rest waits for an HTTP
 * client.
 */
public final class Agent implements Supplier<Guard> {
  private static boolean started;

  private final Settings settings;
  private @Nullable Guard guard;

  private Agent(Settings settings) {
    this.settings = settings;
  }

  public static synchronized void start(@Nullable String argument, Instrumentation instrumentation)
      throws IOException {
    if (started) {
      Log.info("is loaded already; this second load does nothing");
      return;
    }
    started = true;
    String named =
        argument == null || argument.isBlank() ? System.getenv("BREAKWATER_CONFIG") : argument;
    Path file = named == null || named.isBlank() ? null : Path.of(named.strip());
    Loaded loaded = SettingsLoader.load(file, System.getenv(), System.getProperties());
    Settings settings = loaded.settings();
    if (settings == null) {
      refuse(loaded);
      return;
    }
    Log.setLevel(settings.logLevel());
    for (String notice : loaded.notices()) {
      Log.warn(notice);
    }
    new Weaving(instrumentation, new Agent(settings)).install();
    Log.info(
        "version "
            + version()
            + ", mode "
            + settings.mode().name().toLowerCase(Locale.ROOT)
            + ", settings from "
            + (file == null ? "defaults and the environment" : file));
  }

  @Override
  public synchronized Guard get() {
    if (guard == null) {
      guard =
          new Guard(
              settings,
              new SystemScheduler(Log::fault),
              () -> ThreadLocalRandom.current().nextLong(),
              event -> {
                if (event instanceof Event.Fault fault) {
                  Log.fault(fault.cause());
                }
              });
    }
    return guard;
  }

  private static void refuse(Loaded loaded) {
    String strictSetting =
        System.getProperty("breakwater.strict", System.getenv("BREAKWATER_STRICT"));
    boolean strict = Boolean.parseBoolean(strictSetting);
    Log.error(
        "the settings are refused, so the app "
            + (strict ? "is stopped" : "runs unguarded")
            + ":\n  "
            + String.join("\n  ", loaded.faults()));
    if (strict) {
      System.exit(1);
    }
  }

  private static String version() throws IOException {
    ClassLoader loader = Agent.class.getClassLoader();
    try (InputStream in = Objects.requireNonNull(loader.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    }
  }
}
