package dev.breakwater.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.config.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveSettingsTest {
  @TempDir Path folder;

  @Test
  void aFileIsNotLoadedWhileItKeepsChanging() throws IOException {
    Path file = Files.writeString(folder.resolve("settings"), "mode=enforce");
    var settings = new LiveSettings(file);
    for (String soFar :
        new String[] {"", "mode=obs", "mode=observe", "mode=observe\nlog.level=off"}) {
      Files.writeString(file, soFar);
      settings.watch();
      assertThat(settings.current().mode()).isEqualTo(Mode.ENFORCE);
      assertThat(settings.faults()).isEmpty();
    }
    settings.watch();
    assertThat(settings.current().mode()).isEqualTo(Mode.OBSERVE);
  }

  @Test
  void aKeyFileThatArrivesLateMendsSettingsThatWereRefused() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("settings"), "log.level=off\nprovider.groq.api-key-file=key");
    var settings = new LiveSettings(file);
    assertThat(settings.current().mode()).isEqualTo(Mode.OFF);

    Files.writeString(folder.resolve("key"), "sk-late");
    settings.watch();
    settings.watch();
    assertThat(settings.current().mode()).isEqualTo(Mode.ENFORCE);
    assertThat(settings.faults()).isEmpty();
  }
}
