package dev.breakwater.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.http.Url;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Shorthand for loading settings in tests. */
final class Fixtures {

  private Fixtures() {}

  static Loaded load(String text, Map<String, String> env) {
    return SettingsLoader.load(
        PropertiesSyntax.entries("app.properties", text),
        null,
        env,
        new Properties(),
        new Report());
  }

  static Settings settings(Loaded loaded) {
    assertThat(loaded.faults()).isEmpty();
    return loaded.settings();
  }

  static List<String> faults(String text) {
    Loaded loaded = load(text, Map.of());
    assertThat(loaded.settings()).isNull();
    return loaded.faults();
  }

  static String fault(String text) {
    List<String> faults = faults(text);
    assertThat(faults).hasSize(1);
    return faults.get(0);
  }

  static Policies policies(String text) {
    return Settings.parse(text).policies("openai", null);
  }

  static Url url(String text) {
    return Url.of(URI.create(text));
  }

  static long millis(long millis) {
    return Duration.ofMillis(millis).toNanos();
  }
}
