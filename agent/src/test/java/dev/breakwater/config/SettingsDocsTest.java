package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.millis;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class SettingsDocsTest {

  private static final Path DOCS = Path.of("..", "docs");

  @Test
  void theReferenceTableIsTheDeclaration() throws IOException {
    String declared = Arrays.stream(Key.values()).map(SettingsDocsTest::row).collect(joining("\n"));
    String documented =
        Files.readAllLines(DOCS.resolve("settings.md")).stream()
            .dropWhile(line -> !line.equals("## Reference"))
            .filter(line -> line.startsWith("| `"))
            .collect(joining("\n"));
    assertThat(documented).isEqualTo(declared);
  }

  static String row(Key key) {
    return "| `%s` | %s | %s | %s |"
        .formatted(
            key.pattern,
            key.fallback == null ? "" : "`" + key.fallback + "`",
            key.type.expected().replace("*", "\\*"),
            key.help);
  }

  @Test
  void everyBuiltInProviderIsListedWithItsHosts() throws IOException {
    assertThat(Files.readAllLines(DOCS.resolve("settings.md")))
        .containsAll(
            Vendor.ALL.stream()
                .map(
                    vendor ->
                        "| `"
                            + vendor.name()
                            + "` | "
                            + vendor.hosts().stream()
                                .map(host -> "`" + host + "`")
                                .collect(joining(", "))
                            + " |")
                .toList());
  }

  @Test
  void theClassicExampleIsTheTextbookPolicy() {
    Policies classic =
        Fixtures.settings(
                SettingsLoader.load(
                    DOCS.resolve("examples/classic.properties"), Map.of(), new Properties()))
            .policies("openai", "gpt-4o");
    assertThat(classic.retry())
        .returns(5, Policies.Retry::maxAttempts)
        .returns(millis(1000), Policies.Retry::baseDelay)
        .returns(millis(30_000), Policies.Retry::maxDelay)
        .returns(2.0, Policies.Retry::multiplier)
        .returns(Policies.Jitter.PROPORTIONAL, Policies.Retry::jitter)
        .returns(0.3, Policies.Retry::jitterFactor);
    assertThat(classic.breaker())
        .isEqualTo(
            new Policies.Breaker(5, 0, 20, 0, millis(30_000), millis(30_000), true, 3, 3, 0));
  }
}
