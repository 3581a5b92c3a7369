package dev.breakwater.observe;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What only the runtime knows of the agent. */
public interface Installation {
  String version();

  /** Each HTTP client that the app has loaded: "hooked", or why it is not guarded. */
  Map<String, String> clients();

  /** Null unless this JVM is in a fleet. */
  @Nullable FleetStatus fleet();

  @Nullable String settingsFile();

  /** Why the last reading of the settings was refused; empty if it was not. */
  List<String> settingsFaults();

  /** Reads the settings again, and returns why they were refused; nothing if they apply. */
  List<String> reload();
}
