package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;

class StartUpIT {
  private static final String LATE_SET_UP = "dev.breakwater.apps.operating.LateSetUp";
  private static final String WEBAPP = "dev.breakwater.apps.operating.LoggingWebapp";

  @Test
  void byDefaultNothingRunsBesideMain() {
    var jvm =
        new Jvm("StartUpIT").withoutAgent().options("-javaagent:" + Jvm.AGENT, "-Xlog:class+load");
    try (Fork fork = jvm.start("-version")) {
      assertThat(fork.awaitExit()).isZero();
      assertThat(fork.stdout())
          .contains("dev.breakwater.weave.Weaving")
          .doesNotContain(
              "AgentThreads",
              "javax.management",
              "java.util.logging",
              "jdk.jfr",
              "call.Guard",
              "observe.Ledger")
          .doesNotContain("picocli", "io.prometheus", "com.fasterxml")
          .doesNotContainPattern("dev\\.breakwater\\S*\\$\\$Lambda");
    }
  }

  @Test
  void theJarShowsTheAppNoLibraryAndCarriesEachOnesLicence() throws IOException {
    try (var jar = new JarFile(Jvm.AGENT.toFile())) {
      List<String> entries = jar.stream().map(ZipEntry::getName).toList();
      assertThat(entries)
          .allMatch(
              name ->
                  name.matches(
                      "private/.*|dev/breakwater/boot/(Premain|AgentLoader).class"
                          + "|META-INF/(MANIFEST.MF|breakwater/.*)?"));
      assertThat(entries).noneMatch(name -> name.matches("private/.*\\.class"));
      for (String library :
          List.of("byte-buddy", "byte-buddy-agent", "jackson-core", "picocli", "prometheus")) {
        assertThat(entries)
            .anyMatch(name -> name.matches("META-INF/breakwater/" + library + "/.*LICENSE"));
      }
    }
    assertThat(Files.size(Jvm.AGENT)).isLessThan(10_000_000);
  }

  @Test
  void mainsOwnSetUpWinsEvenAfterReloadsChecksAndScrapes() throws IOException {
    try (var rig = new Rig("StartUpIT").withAdminPort()) {
      rig.jvm.settings("mode=off");
      rig.jvm
          .settings(rig.settingsAnd().toArray(String[]::new))
          .classPath(Apps.classPath(LATE_SET_UP, List.of()));
      String chat = CHAT.uri("main", false);
      rig.primary.scriptPath(chat, CHAT.error(503), CHAT.answer("main", "Fine"));
      try (Fork fork = rig.jvm.start(LATE_SET_UP, rig.primary.url() + chat)) {
        assertThat(rig.json("/status").get("mode").asText()).isEqualTo("off");
        Files.write(fork.settingsFile(), rig.settingsAnd("health.interval=20ms"));
        await("two checks").until(() -> rig.primary.requestCount() > 1);
        assertThat(rig.get("/metrics") + rig.get("/status"))
            .contains("breakwater_info", "\"healthy\":true");
        fork.process().getOutputStream().close();

        assertThat(fork.awaitExit()).as("%s", fork).isZero();
        assertThat(fork.stdout().lines())
            .containsExactly("own log manager: true", "own MBean server: true");
        assertThat(fork.stderr()).contains("recovered 1");
      }
    }
  }

  @Test
  void aSmallRuntimeStillRetriesAndSaysWhatIsOff() {
    try (var rig = new Rig("StartUpIT").withAdminPort().with("provider.spare.health.interval=1s")) {
      rig.jvm.options("--limit-modules", "java.base,java.instrument,java.net.http");
      rig.jvm
          .settings(rig.settingsAnd().toArray(String[]::new))
          .classPath(Apps.classPath(WEBAPP, List.of()));
      rig.primary.script(CHAT.error(503), CHAT.answer("main", "Fine"));
      try (Fork fork = rig.jvm.start(WEBAPP, rig.primary.url() + CHAT.uri("main", false))) {
        await("the notices and a check")
            .untilAsserted(
                () -> {
                  assertThat(fork.stderr())
                      .contains(
                          "JMX is off", "JFR events are off", "the admin port is off", "retries 1");
                  assertThat(rig.spare.requestCount()).isPositive();
                });
        assertThat(fork.stderr()).doesNotContain("ERROR");
      }
    }
  }
}
