package dev.breakwater.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.breakwater.log.Log;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The two ways into a JVM: with it, or by an attach. Attaching has no return value, so the command
 * line learns what happened from two system properties.
 */
public final class Launch {
  /** Holds the version for as long as the agent is in this JVM and not detached. */
  public static final String VERSION_PROPERTY = "dev.breakwater.version";

  /** Holds why the last attach was refused, if it was. */
  public static final String REFUSAL_PROPERTY = "dev.breakwater.refusal";

  /** The argument of an attach that asks the agent to stand aside. */
  public static final String DETACH = "--detach";

  private static @Nullable Agent agent;

  private Launch() {}

  public static synchronized void start(@Nullable String argument, Instrumentation instrumentation)
      throws IOException {
    if (agent != null) {
      Log.info("is loaded already; this second load does nothing");
      return;
    }
    LiveSettings settings = new LiveSettings(settingsFile(argument));
    String version = version();
    if (settings.faults().isEmpty()) {
      settings.announce(version);
    } else {
      refuse(settings);
    }
    agent = new Agent(version, settings, instrumentation);
    agent.install();
    System.setProperty(VERSION_PROPERTY, version);
  }

  /** Settings that are refused change nothing here, and never stop an app that is running. */
  public static synchronized void attach(@Nullable String argument, Instrumentation instrumentation)
      throws IOException {
    System.clearProperty(REFUSAL_PROPERTY);
    if (DETACH.equals(argument)) {
      detach();
      return;
    }
    boolean keepsFile = argument == null || argument.isBlank();
    LiveSettings settings =
        new LiveSettings(
            agent != null && keepsFile ? agent.settings().file() : settingsFile(argument));
    if (!settings.faults().isEmpty()) {
      System.setProperty(REFUSAL_PROPERTY, String.join("\n", settings.faults()));
      return;
    }
    String version = version();
    settings.announce(version);
    if (agent == null) {
      agent = new Agent(version, settings, instrumentation);
      agent.install();
    }
    agent.resume(settings);
    System.setProperty(VERSION_PROPERTY, version);
  }

  public static String version() throws IOException {
    ClassLoader loader = Launch.class.getClassLoader();
    try (InputStream in = requireNonNull(loader.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  private static void detach() {
    if (agent != null && !agent.isDetached()) {
      agent.detach();
      Log.info("detached: new calls pass untouched");
    }
    System.clearProperty(VERSION_PROPERTY);
  }

  private static @Nullable Path settingsFile(@Nullable String argument) {
    String named =
        argument == null || argument.isBlank()
            ? System.getProperty("breakwater.config", System.getenv("BREAKWATER_CONFIG"))
            : argument;
    return named == null || named.isBlank() ? null : Path.of(named.strip());
  }

  private static void refuse(LiveSettings settings) {
    boolean strict = isStrict();
    Log.error(
        "the settings are refused, so the app "
            + (strict ? "is stopped" : "runs unguarded")
            + LiveSettings.listed(settings.faults()));
    if (strict) {
      System.exit(1);
    }
  }

  /** Whoever gives it at all wants it, unless the value says no. */
  private static boolean isStrict() {
    String property = System.getProperty("breakwater.strict");
    String value = property != null ? property : System.getenv("BREAKWATER_STRICT");
    return value != null
        && (property != null || !value.isBlank())
        && !List.of("false", "no", "off", "0").contains(value.strip().toLowerCase(Locale.ROOT));
  }
}
