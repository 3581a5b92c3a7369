package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AGENT_BEAN;
import static dev.breakwater.it.operating.Rig.AWKWARD_MODELS;
import static dev.breakwater.it.operating.Rig.SPARE_KEY;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineIT {
  @TempDir Path folder;

  @Test
  void checkShowsTheEffectiveSettingsOrEveryFault() throws IOException {
    Path file = folder.resolve("app.properties");
    Files.write(
        file,
        List.of(
            "provider.groq.api-key=" + SPARE_KEY,
            "route.r.match=openai/*",
            "route.r.targets=openai/*, groq/llama"));
    assertThat(Command.run("check", file).succeeded())
        .contains(
            "retry.max-elapsed=", "provider.groq.api-key=", "r: openai/* -> openai/*, groq/llama")
        .doesNotContain(SPARE_KEY);

    Files.write(file, List.of("retry.max-atempts=3", "admin.bind=localhost:9464"));
    assertThat(Command.run("check", file).failed().lines())
        .satisfiesExactly(
            fault ->
                assertThat(fault).contains(":1: ", "the nearest valid key is retry.max-attempts"),
            fault -> assertThat(fault).contains(":2: admin.bind", "with no port"));
  }

  @Test
  void versionAndUsage() {
    assertThat(Command.run("--version").succeeded()).matches("Breakwater \\d+\\.\\d+\\S+\\R");
    assertThat(Command.run("attach", "--help").succeeded()).contains("PID [FILE]");
    Command misused = Command.run("stauts", 1);
    assertThat(misused.exit()).isEqualTo(2);
    assertThat(misused.err()).contains("status");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void attachUnderLoadDetachAndAttachAgainLoseNoCall(boolean okHttp) throws IOException {
    try (var rig = new Rig("CommandLineIT").withAdminPort()) {
      rig.jvm.withoutAgent().options("-XX:+EnableDynamicAgentLoading");
      rig.start(okHttp ? Clients.okHttpAsync(Clients.OKHTTP_4) : Clients.JDK_BLOCKING);
      long pid = rig.app().fork().process().pid();
      rig.primary
          .withoutRecording()
          .script(CHAT.answer("main", "Fine").after(Duration.ofMillis(10)));
      var load = new Load(rig);
      load.awaitProgress();
      expect(failingOnce(rig)).status(503);

      assertThat(Command.run("attach", pid, rig.app().fork().settingsFile()).succeeded())
          .contains("is attached");
      expect(failingOnce(rig)).outcome("recovered");
      var gate = new CompletableFuture<Void>();
      rig.spare.script(CHAT.error(503).after(gate), CHAT.answer("main", "Fine"));
      var underWay = rig.app().begin(rig.request(rig.spare, "main"));
      await("that call to be sent").until(() -> rig.spare.requestCount() == 1);

      Command.run("detach", pid).succeeded();
      gate.complete(null);
      expect(underWay.readAll()).outcome("recovered");
      expect(failingOnce(rig)).status(503).untouched();
      load.awaitProgress();
      assertThatThrownBy(() -> rig.app().attribute(AGENT_BEAN, "Mode"))
          .hasMessageContaining("InstanceNotFound");
      assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), rig.adminPort).close())
          .isInstanceOf(ConnectException.class);

      Command.run("attach", pid).succeeded();
      expect(failingOnce(rig)).outcome("recovered");
      load.awaitProgress();
      assertThat(load.stop()).containsOnlyKeys("200");
      assertThat(rig.json("/status").at("/totals/savedCalls").asInt()).isEqualTo(3);
      assertThat(rig.attribute(AGENT_BEAN, "Mode")).isEqualTo("enforce");
    }
  }

  @Test
  void statusIsATableOrJsonAndARefusedAttachChangesNothing() throws IOException {
    try (var rig = new Rig("CommandLineIT").with(TRIPS)) {
      rig.jvm.options("-XX:+EnableDynamicAgentLoading", "-Dbreakwater.strict=true");
      long pid = rig.start().app().fork().process().pid();
      assertThat(Command.run("status", pid).succeeded()).contains("no guarded call yet");
      rig.primary.script(CHAT.error(503));
      rig.chat();
      rig.chat(AWKWARD_MODELS.get(3));
      rig.attribute(AGENT_BEAN, "Calls");

      Path broken = Files.writeString(folder.resolve("broken.properties"), "mode=on");
      assertThat(Command.run("attach", pid, broken).failed())
          .contains("nothing changes", "mode: found \"on\"");
      assertThat(Command.run("status", pid).succeeded())
          .contains("mode enforce, NOT HEALTHY", "Client java.net.http: hooked", "CLOSED -> OPEN")
          .containsPattern("primary/main +OPEN +UNHEALTHY +1 +0 +1 +2 +0 +- +- +503")
          .doesNotContain("\u001b");
      assertThat(
              Rig.parse(Command.run("status", pid, "--json").succeeded())
                  .at("/totals/attempts")
                  .asInt())
          .isEqualTo(4);
    }
  }

  @Test
  void statusSaysWhyAnAppRunsUnguarded() {
    try (var rig = new Rig("CommandLineIT").with("mode=on").start()) {
      await("the fault in a status")
          .untilAsserted(
              () ->
                  assertThat(Command.run("status", rig.app().fork().process().pid()).succeeded())
                      .contains("mode off", "Settings refused: ", "mode: found \"on\""));
    }
  }

  @Test
  void aProcessWithoutTheAgentIsLeftAlone() throws IOException {
    try (var rig = new Rig("CommandLineIT")) {
      rig.jvm.withoutAgent();
      long pid = rig.start().app().fork().process().pid();
      assertThat(Command.run("detach", pid).failed()).contains("not attached");
      assertThat(rig.log()).isEmpty();
    }
    Process other = new ProcessBuilder("sort").start();
    try {
      assertThat(Command.run("attach", other.pid()).failed()).contains("not a JVM");
      assertThat(other.isAlive()).isTrue();
    } finally {
      other.destroy();
    }
  }

  private static Outcome failingOnce(Rig rig) {
    rig.primary.scriptModel("once", CHAT.error(503), CHAT.answer("once", "Fine"));
    return rig.chat("once");
  }
}
