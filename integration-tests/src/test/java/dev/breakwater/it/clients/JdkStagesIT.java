package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockCertificate;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class JdkStagesIT {
  private static final String APP = "dev.breakwater.apps.JdkStagesApp";

  @Test
  void theAppsStagesSeeTheWholeResponseAndNeverRunOnTheClientsExecutor() {
    Reply moved = Reply.status(307).header("location", "/moved").body("");
    Reply slow =
        CHAT.unfinishedStream("m")
            .pause(ofMillis(200))
            .piece(CHAT.delta("m", "one"))
            .pause(ofMillis(200))
            .piece(CHAT.ending("m", "one"));
    try (var mock = MockProvider.start(Transport.TLS_HTTP2)) {
      mock.script(CHAT.error(503), moved).scriptPath("/moved", slow);
      Jvm jvm =
          new Jvm("stages")
              .settings("hosts=" + mock.authority())
              .classPath(Apps.classPath(APP, List.of()));
      MockCertificate.trustOptions().forEach(jvm::options);

      try (Fork fork =
          jvm.start(APP, mock.url() + CHAT.uri("m", true), CHAT.requestBody("m", "Hi", true))) {
        assertThat(fork.awaitExit()).as("%s", fork).isZero();
        assertThat(fork.stdout().lines())
            .hasSize(2)
            .containsOnly("200 from /moved after 307, TLS, free to block");
      }
    }
  }
}
