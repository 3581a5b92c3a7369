package dev.breakwater.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads the settings from a file, the environment and system properties.
 *
 * <p>This runs before the app's main method, so nothing on its path uses lambdas, streams, regular
 * expressions or a record's generated methods: each would cost milliseconds to link.
 */
public final class SettingsLoader {

  /** These say how to start, and are read before there are settings. */
  private static final Set<String> START_UP_NAMES = Set.of("config", "strict");

  private SettingsLoader() {}

  public static Loaded load(@Nullable Path file, Map<String, String> env, Properties system) {
    Report report = new Report();
    if (file == null) {
      return load(List.of(), null, env, system, report);
    }
    String text;
    try {
      text = report.files.read(file);
    } catch (BadValue unreadable) {
      report.fault(file + ": " + unreadable.reason);
      return report.outcome(null);
    }
    return load(PropertiesSyntax.entries(file.toString(), text), file, env, system, report);
  }

  static Loaded load(
      List<Entry> inFile,
      @Nullable Path file,
      Map<String, String> env,
      Properties system,
      Report report) {
    List<Entry> entries = new ArrayList<>(inFile);
    for (String name : ours(env.keySet())) {
      Entry entry =
          new Entry(Entry.Source.ENVIRONMENT, "environment", name, env.getOrDefault(name, ""));
      if (isServiceLink(entry)) {
        report.notice(entry.where() + ": ignored, as it looks like a Kubernetes service link");
      } else if (Text.trim(entry.value()).isEmpty()) {
        report.notice(entry.where() + ": ignored, as it is empty");
      } else {
        entries.add(entry);
      }
    }
    for (String name : ours(system.stringPropertyNames())) {
      entries.add(
          new Entry(
              Entry.Source.SYSTEM_PROPERTY, "system property", name, system.getProperty(name, "")));
    }
    return report.outcome(new Settings(new Sections(entries, env, report), file, report));
  }

  private static Set<String> ours(Set<String> names) {
    Set<String> ours = new TreeSet<>();
    for (String name : names) {
      if (Words.after("breakwater", name) > 0 && !START_UP_NAMES.contains(KeyName.bare(name))) {
        ours.add(name);
      }
    }
    return ours;
  }

  private static boolean isServiceLink(Entry variable) {
    String name = variable.key();
    if (name.endsWith("_PORT")) {
      return variable.value().contains("://")
          || name.contains("_SERVICE_")
          || name.contains("_PORT_");
    }
    return KeyName.parse(name) == null && (name.contains("_SERVICE_") || name.contains("_PORT_"));
  }
}
