package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.url;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as people save and type it means the same as a clean one. */
class TypingTest {

  private static final List<List<String>> CLEAN =
      List.of(
          List.of("mode", "observe"), List.of("hosts", "default, 127.0.0.1:8080, [::1]:9"),
          List.of("retry.max-attempts", "3"), List.of("retry.base-delay", "1.5s"),
          List.of("provider.127.0.0.1:8080.retry.max-attempts", "7"),
              List.of("provider.[::1]:9.retry.budget", "7"),
          List.of("provider.my-spare.url", "https://spare.example/V1"),
              List.of("provider.my-spare.api-key", "KeyOne==, KeyTwo"),
          List.of("provider.my-spare.header.x-title", "My Shop"),
              List.of("route.main.match", "openai/GPT-4o"),
          List.of("route.main.targets", "openai/*, my-spare/Llama3:8B"),
              List.of("route.main.last-resort", "We're busy: try again, café"));

  @Property(tries = 200, seed = "1")
  void anyMixOfHabitsReadsTheSame(@ForAll long seed) {
    Random dice = new Random(seed);
    StringBuilder text = new StringBuilder(pick(dice, "", "\uFEFF", "\uFEFF# a comment\\\n"));
    for (List<String> setting : CLEAN) {
      String key = pick(dice, "", "breakwater.") + setting.get(0);
      // The names of providers and headers keep the user's own spelling.
      if (!key.contains("header")) {
        key = pick(dice, key, key.replace('-', '_').replace("my_spare", "my-spare"));
      }
      String value = setting.get(1).replace(" ", pick(dice, " ", "\u00A0"));
      text.append(pick(dice, "", "  ", "\t"))
          .append(pick(dice, key, key.toUpperCase(Locale.ROOT)))
          .append(pick(dice, "=", " = ", ": ", " ", "\u00A0=\t", "=\\\n  "))
          .append(
              pick(
                  dice,
                  value,
                  '"' + value + '"',
                  "'" + value + "'",
                  "“" + value + "”",
                  '"' + value + "\" # why"))
          .append(pick(dice, "", "  ", "\t", "\u00A0"))
          .append(pick(dice, "\n", "\r\n", "\r", "\n\n! note\n"));
    }
    assertThat(meaning(text.toString())).isEqualTo(cleanMeaning());
  }

  @Test
  void aFileWrittenByPropertiesStoreReadsTheSame() throws IOException {
    Properties properties = new Properties();
    CLEAN.forEach(setting -> properties.setProperty(setting.get(0), setting.get(1)));
    StringWriter text = new StringWriter();
    properties.store(text, "saved");
    assertThat(meaning(text.toString().replace("é", "\\u00E9"))).isEqualTo(cleanMeaning());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "retry.maxAttempts=3|retry.max-attempts|3",
        "BREAKWATER_RETRY_MAX_ATTEMPTS=3|retry.max-attempts|3",
        "retry.max-attempts=3 # was 5|retry.max-attempts|3",
        "retry.max-attempts:3|retry.max-attempts|3",
        "retry.multiplier:1.5|retry.multiplier|1.5",
        "retry.multiplier=1,5|retry.multiplier|1.5",
        "retry.jitter-factor=0,125|retry.jitter-factor|0.125",
        "retry.jitter=FULL|retry.jitter|full",
        "retry.base-delay=1,5 Seconds|retry.base-delay|1500ms",
        "breaker.failure-rate=50 %|breaker.failure-rate|0.5",
        "breaker.hold=0|breaker.hold|off",
        "limit.tokens-per-minute=90_000|limit.tokens-per-minute|90000",
        "limit.tokens-per-minute=90 000|limit.tokens-per-minute|90000",
        "limit.max-replay-body=2 mib|limit.max-replay-body|2MiB",
        "hosts=\"A.example\", \"b.example.\",|hosts|a.example, b.example",
        "provider.a.url=HTTP://My_Box:80/V1//|provider.a.url|http://my_box/V1"
      })
  void otherSpellingsAreUnderstood(String line, String key, String value) {
    assertThat(Settings.parse(line).effective()).containsEntry(key, value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"C:\\new\\token.txt", "C:\\users\\u0041\\k", "\\\\server\\share\\key"})
  void aWindowsPathKeepsItsBackslashes(String path) {
    assertThat(PropertiesSyntax.value(path, Key.API_KEY_FILE.type)).isEqualTo(path);
    assertThat(PropertiesSyntax.value(path.replace("\\", "\\\\"), Key.API_KEY_FILE.type))
        .isEqualTo(path);
  }

  @Test
  void textKeepsAQuotedHashAndReadsEscapes() {
    assertThat(
            Settings.parse("route.a.match=openai/*\nroute.a.last-resort=\"Call desk #4.\\nSorry\"")
                .routes()
                .get(0)
                .lastResort())
        .isEqualTo("Call desk #4.\nSorry");
  }

  @Test
  void aKeyMayBeRepeatedWithTheSameMeaning() {
    assertThat(Settings.parse("retry.max-delay=1s\nretry.max_delay=1000ms").effective())
        .containsEntry("retry.max-delay", "1s");
  }

  @Property(tries = 1000, seed = "2")
  void aDamagedFileLoadsOrIsRefusedButNeverThrows(@ForAll long seed) {
    Random dice = new Random(seed);
    StringBuilder text = new StringBuilder(cleanText());
    for (int i = 0; i < 3; i++) {
      int at = dice.nextInt(text.length());
      text.replace(
          at,
          at + dice.nextInt(6),
          pick(
              dice, "", "\\", "\\u", "${", "*", ":", "[", "\"", "\n", ".", "/", "İ", "=", "#", ",",
              "@"));
    }
    Loaded loaded = Fixtures.load(text.toString(), Map.of());
    assertThat(loaded.settings() == null).isEqualTo(!loaded.faults().isEmpty());
  }

  private static String pick(Random dice, String... options) {
    return options[dice.nextInt(options.length)];
  }

  private static String cleanText() {
    return String.join("\n", CLEAN.stream().map(setting -> String.join("=", setting)).toList());
  }

  private static List<Object> cleanMeaning() {
    return meaning(cleanText());
  }

  private static List<Object> meaning(String text) {
    Settings settings = Settings.parse(text);
    return List.of(
        settings.effective(),
        settings.routes(),
        settings.providerAt(url("https://spare.example/V1")),
        settings.policies("127.0.0.1:8080", null));
  }
}
