package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.settings;
import static dev.breakwater.config.Fixtures.url;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsLoaderTest {

  @TempDir Path folder;

  private final Properties system = new Properties();

  @Test
  void aSystemPropertyBeatsAVariableWhichBeatsTheFile() throws IOException {
    system.setProperty("breakwater.retry.max-attempts", "3");
    system.setProperty("breakwater.strict", "true");
    Loaded loaded =
        load(
            "retry.max-attempts=1\nretry.budget=1\nbreaker.window=1",
            Map.of(
                "BREAKWATER_RETRY_MAX_ATTEMPTS",
                "2",
                "BREAKWATER_RETRY_BUDGET",
                "2",
                "BREAKWATER_CONFIG",
                "x",
                "BREAKWATER_STRICT",
                "true"));
    assertThat(settings(loaded).effective())
        .containsEntry("retry.max-attempts", "3")
        .containsEntry("retry.budget", "2")
        .containsEntry("breaker.window", "1");
    assertThat(loaded.notices()).isEmpty();
  }

  @Test
  void variablesFindTheNamesThatTheFileUses() throws IOException {
    Settings settings =
        settings(
            load(
                "provider.my-spare.url=https://${HOST}/v1\nhosts=127.0.0.1\nmodel.gpt-4.1.id=my-spare/x",
                Map.of(
                    "HOST",
                    "spare.example",
                    "BREAKWATER_PROVIDER_MY_SPARE_API_KEY",
                    "One,Two\n",
                    "BREAKWATER_PROVIDER_MY_SPARE_HEADER_X_API_KEY",
                    "A #1",
                    "BREAKWATER_PROVIDER_127_0_0_1_8080_RETRY_MAX_ATTEMPTS",
                    "2",
                    "BREAKWATER_MODEL_GPT_4_1_WEIGHT",
                    "5")));
    assertThat(settings.providers())
        .containsExactly(
            new Provider(
                "my-spare",
                "",
                url("https://spare.example/v1"),
                null,
                List.of("One", "Two"),
                Map.of("x-api-key", "A #1")));
    assertThat(settings.policies("127.0.0.1:8080", null).retry().maxAttempts()).isEqualTo(2);
    assertThat(settings.model("my-spare", "x").weight()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "BREAKWATER_RETRY_MAX_ATEMPTS, 3, retry.max-attempts",
    "BREAKWATER_ADMIN_PORT, tcp://10.0.0.1:80, service link",
    "BREAKWATER_PORT_80_TCP_ADDR, 10.0.0.1, service link",
    "BREAKWATER_SERVICE_HOST, 10.0.0.1, service link",
    "BREAKWATER_PROVIDER_GONE_API_KEY, abc, unknown provider",
    "BREAKWATER_MODE, '', empty"
  })
  void aStrayVariableOnlyEarnsANotice(String name, String value, String notice) {
    Loaded loaded = SettingsLoader.load(null, Map.of(name, value), system);
    assertThat(settings(loaded).effective()).isEqualTo(Settings.parse("").effective());
    assertThat(loaded.notices()).singleElement().asString().contains(name, notice);
  }

  @Test
  void aBadVariableAndAnUnknownSystemPropertyAreFaults() {
    system.setProperty("breakwater.mod", "off");
    assertThat(SettingsLoader.load(null, Map.of("BREAKWATER_LOG_LEVEL", "loud"), system).faults())
        .satisfiesExactly(
            fault ->
                assertThat(fault).startsWith("environment: BREAKWATER_LOG_LEVEL: found \"loud\""),
            fault -> assertThat(fault).startsWith("system property: breakwater.mod: unknown key"));
  }

  @Test
  void aKeyFileIsFoundBesideTheSettingsAndWatched() throws IOException {
    Path keys = Files.writeString(folder.resolve("keys"), "\uFEFF# pool\r\nOne \r\n\r\nTwo\r\n");
    Loaded loaded = load("provider.groq.api-key-file=keys", Map.of());
    assertThat(settings(loaded).providerAt(url("https://api.groq.com/")).apiKeys())
        .containsExactly("One", "Two");
    assertThat(loaded.files().isStale()).isFalse();
    Files.writeString(keys, "Three");
    assertThat(loaded.files().isStale()).isTrue();
  }

  @Test
  void aKeyInTheEnvironmentReplacesAKeyFile() throws IOException {
    Settings settings =
        settings(
            load(
                "provider.groq.api-key-file=missing",
                Map.of("BREAKWATER_PROVIDER_GROQ_API_KEY", "One")));
    assertThat(settings.providerAt(url("https://api.groq.com/")).apiKeys()).containsExactly("One");
  }

  @Test
  void aMissingOrEmptyKeyFileIsAFault() throws IOException {
    Files.writeString(folder.resolve("empty"), "\n");
    assertThat(
            load("provider.groq.api-key-file=missing\nprovider.xai.api-key-file=empty", Map.of())
                .faults())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("\"missing\"", "does not exist"),
            fault -> assertThat(fault).contains("no key"));
  }

  @Test
  void aFileThatCannotBeReadIsAFault() throws IOException {
    assertThat(faultOf(folder.resolve("missing"))).contains("missing", "does not exist");
    assertThat(faultOf(folder)).contains("directory");
    assertThat(
            faultOf(Files.writeString(folder.resolve("wide"), "mode=off", StandardCharsets.UTF_16)))
        .contains("save it as UTF-8");
    assertThat(faultOf(Files.writeString(folder.resolve("large"), "#".repeat((1 << 20) + 1))))
        .contains("1 MiB");
  }

  @Test
  void anEmptyFileAndOneOfTheLargestSizeLoad() throws IOException {
    assertThat(settings(load("", Map.of())).mode()).isEqualTo(Mode.ENFORCE);
    assertThat(settings(load("#".repeat((1 << 20) - 9) + "\nmode=off", Map.of())).mode())
        .isEqualTo(Mode.OFF);
  }

  private String faultOf(Path file) {
    return String.join("\n", SettingsLoader.load(file, Map.of(), system).faults());
  }

  private Loaded load(String text, Map<String, String> env) throws IOException {
    return SettingsLoader.load(
        Files.writeString(folder.resolve("app.properties"), text), env, system);
  }
}
