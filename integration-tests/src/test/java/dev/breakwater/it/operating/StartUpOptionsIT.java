package dev.breakwater.it.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read before there are settings: where they are, and what a refusal does. */
class StartUpOptionsIT {
  @ParameterizedTest
  @ValueSource(strings = {"BREAKWATER_CONFIG=", "-Dbreakwater.config="})
  void theFileMayBeNamedOutsideTheAgentArgument(String option, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("app.properties"), "mode=observe");
    Jvm jvm = given(option + file).withoutAgent().options("-javaagent:" + Jvm.AGENT);

    assertThat(stderrOf(jvm, 0)).contains("mode observe, settings from " + file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Dbreakwater.strict=true", "-Dbreakwater.strict", "BREAKWATER_STRICT=1"})
  void strictStopsTheJvmWhenTheSettingsAreRefused(String option) {
    assertThat(stderrOf(given(option).settings("mode=on"), 1))
        .contains("the app is stopped", "mode: found \"on\"")
        .doesNotContain("Runtime Environment");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Dbreakwater.strict=False", "BREAKWATER_STRICT=0", "BREAKWATER_STRICT="})
  void strictCanBeTurnedOff(String option) {
    assertThat(stderrOf(given(option).settings("mode=on"), 0)).contains("the app runs unguarded");
  }

  private static Jvm given(String option) {
    var jvm = new Jvm("StartUpOptionsIT");
    String[] variable = option.split("=", 2);
    return option.startsWith("-D")
        ? jvm.options(option)
        : jvm.environment(variable[0], variable[1]);
  }

  private static String stderrOf(Jvm jvm, int exit) {
    try (Fork fork = jvm.start("-version")) {
      assertThat(fork.awaitExit()).as("%s", fork).isEqualTo(exit);
      return fork.stderr();
    }
  }
}
