package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AGENT_BEAN;
import static dev.breakwater.it.operating.Rig.ROUTE;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadIT {
  private static final String RELOADED = "settings reloaded";

  @Test
  void aSavedChangeAppliesAndKeepsBreakersAndABrokenOrEmptyFileChangesNothing() throws IOException {
    try (var rig = new Rig("ReloadIT").with(TRIPS).start()) {
      rig.primary.scriptModel("main", CHAT.error(503));
      rig.chat();

      rig.rewriteSettings("refusal.status=502");
      rig.awaitLog(RELOADED + ", mode enforce; changed: refusal.status");
      expect(rig.chat()).refused(502, "circuit-open");

      rig.rewriteSettings("refusal.status=504", "retry.max-atempts=3");
      rig.awaitLog("the nearest valid key is retry.max-attempts");
      assertThat((String[]) rig.attribute(AGENT_BEAN, "SettingsFaults")).hasSize(1);
      Files.writeString(rig.app().fork().settingsFile(), "\n");
      rig.awaitLog("the file is empty");
      Files.delete(rig.app().fork().settingsFile());
      rig.awaitLog("the file does not exist");
      expect(rig.chat()).refused(502, "circuit-open");
      assertThat(rig.log())
          .containsOnlyOnce(RELOADED)
          .containsOnlyOnce("max-atempts")
          .contains("the last good ones stay");
    }
  }

  @Test
  void aConfigMapsSwappedLinkAndARotatedKeyFileAreSeen(@TempDir Path volume) throws IOException {
    Path key = Files.writeString(volume.resolve("key"), "sk-first");
    try (var rig = new Rig("ReloadIT").with(ROUTE).with("provider.spare.api-key-file=" + key)) {
      rig.primary.script(CHAT.error(503));
      publish(volume, "..1", rig.settingsAnd("mode=observe"));
      Path file =
          Files.createSymbolicLink(volume.resolve("settings"), Path.of("..data", "settings"));
      rig.jvm.withoutAgent().options("-javaagent:" + Jvm.AGENT + "=" + file);
      expect(rig.start().chat()).status(503);

      publish(volume, "..2", rig.settingsAnd("mode=enforce"));
      rig.awaitLog(RELOADED);
      expect(rig.chat()).outcome("fallback");
      Files.writeString(key, "sk-later");
      await("a second reload")
          .until(() -> rig.log().lines().filter(line -> line.contains(RELOADED)).count() == 2);
      expect(rig.chat()).outcome("fallback");

      assertThat(rig.spare.requests())
          .map(request -> request.headers().get("authorization"))
          .containsExactly("Bearer sk-first", "Bearer sk-later");
      assertThat(rig.log()).doesNotContain("sk-");
    }
  }

  @Test
  void aHundredReloadsUnderLoadLoseNoCall() throws IOException {
    try (var rig = new Rig("ReloadIT").with("route.r.match=primary/*").start()) {
      var dice = new Random(1);
      rig.primary
          .withoutRecording()
          .behave(request -> dice.nextDouble() < 0.1, request -> CHAT.error(503));
      rig.spare.withoutRecording();
      rig.rewriteSettings("route.r.targets=primary/*");
      rig.awaitLog(RELOADED);
      var load = new Load(rig);
      for (int i = 0; i < 100; i++) {
        String targets = i % 2 == 0 ? "spare/m" + i + ", primary/*" : "primary/*";
        rig.rewriteSettings("route.r.targets=" + targets, "limit.max-concurrent=" + (2 + i % 7));
        assertThat(rig.invoke(AGENT_BEAN, "reload")).isEqualTo("Reloaded");
        load.awaitProgress();
      }
      assertThat(load.stop()).containsOnlyKeys("200");
      assertThat(rig.spare.requestCount()).isPositive();
    }
  }

  @Test
  void aFileRefusedAtStartUpLeavesTheAppUnguardedUntilItIsMended() throws IOException {
    try (var rig = new Rig("ReloadIT")) {
      rig.jvm.settings("retry.max-attempts=many");
      rig.primary.script(CHAT.error(503));
      expect(rig.start().chat()).status(503).untouched();
      assertThat(rig.log()).contains("runs unguarded", "retry.max-attempts: found \"many\"");
      assertThat((String) rig.invoke(AGENT_BEAN, "reload")).contains("Refused", "found \"many\"");

      rig.rewriteSettings("retry.max-attempts=2");
      assertThat(rig.invoke(AGENT_BEAN, "reload")).isEqualTo("Reloaded");
      expect(rig.chat()).outcome("exhausted", 2);
    }
  }

  /** As the kubelet does: a new directory, and then one atomic move of the link to it. */
  private static void publish(Path volume, String version, List<String> settings)
      throws IOException {
    Files.write(Files.createDirectory(volume.resolve(version)).resolve("settings"), settings);
    Path link = Files.createSymbolicLink(volume.resolve("..data_tmp"), Path.of(version));
    Files.move(link, volume.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
  }
}
