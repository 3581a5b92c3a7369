package dev.breakwater.runtime;

import dev.breakwater.config.FileTexts;
import dev.breakwater.config.Loaded;
import dev.breakwater.config.Settings;
import dev.breakwater.config.SettingsLoader;
import dev.breakwater.log.Log;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The last good settings from one file, and the ways to read it again. */
final class LiveSettings {
  private static final int MOST_KEYS_NAMED = 10;

  private final @Nullable Path file;
  private volatile Settings current;
  private volatile List<String> faults;
  private boolean everAccepted;
  private List<String> notices;
  private FileTexts judged;
  private @Nullable FileTexts glimpsed;

  /** Where the first reading is refused, the agent is off until one is accepted. */
  LiveSettings(@Nullable Path file) {
    this.file = file;
    Loaded loaded = load(file);
    Settings settings = loaded.settings();
    everAccepted = settings != null;
    current = settings == null ? off() : settings;
    faults = loaded.faults();
    notices = loaded.notices();
    judged = loaded.files();
  }

  static Settings off() {
    return Settings.parse("mode=off");
  }

  @Nullable Path file() {
    return file;
  }

  Settings current() {
    return current;
  }

  /** Why the last reading was refused; empty if it was not. */
  List<String> faults() {
    return faults;
  }

  synchronized boolean hasFiles() {
    return !judged.isEmpty();
  }

  /** Logs the start, with all that the user should know of the settings. */
  synchronized void announce(String version) {
    Log.setLevel(current.logLevel());
    Log.info(
        "version "
            + version
            + ", mode "
            + mode()
            + ", settings from "
            + (file == null ? "defaults and the environment" : file));
    warn(notices);
  }

  /** Takes in files that have changed, once they look the same as at the last call. */
  synchronized void watch() {
    FileTexts before = glimpsed;
    glimpsed = null;
    if (judged.isStale()) {
      Loaded loaded = load(file);
      if (before != null && before.sameAs(loaded.files())) {
        judge(loaded);
      } else {
        glimpsed = loaded.files();
      }
    }
  }

  /** Returns why the settings are refused; nothing if they apply. */
  synchronized List<String> reload() {
    judge(load(file));
    return faults;
  }

  static String listed(List<String> faults) {
    return ":\n  " + String.join("\n  ", faults);
  }

  private void judge(Loaded loaded) {
    judged = loaded.files();
    // Most likely it is being written; taking it for the defaults would drop every route.
    boolean blank = file != null && judged.isBlank(file);
    Settings settings = blank ? null : loaded.settings();
    faults = blank ? List.of(file + ": the file is empty") : loaded.faults();
    if (settings == null) {
      Log.error(
          "the new settings are refused, so "
              + (everAccepted ? "the last good ones stay" : "the app still runs unguarded")
              + listed(faults));
      return;
    }
    String changes = changes(current.effective(), settings.effective());
    List<String> news = new ArrayList<>(loaded.notices());
    news.removeAll(notices);
    current = settings;
    everAccepted = true;
    notices = loaded.notices();
    Log.setLevel(settings.logLevel());
    Log.info("settings reloaded, mode " + mode() + changes);
    warn(news);
  }

  private void warn(List<String> news) {
    for (String notice : news) {
      Log.warn(notice);
    }
    if (!current.drills().isEmpty()) {
      Log.warn(
          "DRILL: calls are failed or delayed on purpose, by "
              + String.join(", ", current.drills()));
    }
  }

  private String mode() {
    return current.mode().name().toLowerCase(Locale.ROOT);
  }

  private static String changes(SortedMap<String, String> before, SortedMap<String, String> after) {
    SortedSet<String> keys = new TreeSet<>(before.keySet());
    keys.addAll(after.keySet());
    keys.removeIf(key -> Objects.equals(before.get(key), after.get(key)));
    return keys.isEmpty()
        ? ""
        : "; changed: "
            + String.join(", ", keys.stream().limit(MOST_KEYS_NAMED).toList())
            + (keys.size() > MOST_KEYS_NAMED ? " and more" : "");
  }

  private static Loaded load(@Nullable Path file) {
    return SettingsLoader.load(file, System.getenv(), System.getProperties());
  }
}
