package dev.breakwater.it;

import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DemoIT {
  private static final String SETTINGS =
      Path.of("..", "demo-app", "settings").toAbsolutePath().toString();

  @Test
  void theAgentSavesEveryCustomerInBothActs() {
    try (Fork demo = start("off")) {
      assertThat(demo.awaitExit(Duration.ofMinutes(3))).as("%s", demo).isZero();

      assertThat(demo.stdout())
          .containsPattern("customers answered +[12]?\\d of 30 +30 of 30")
          .containsPattern("customers answered +0 of 10 +10 of 10")
          .containsPattern("step classify +10 FAILED +10 backup-small")
          .containsPattern("step retrieve +10 SKIPPED +10 backup-search")
          .containsPattern("step answer +10 SKIPPED +10 backup-large")
          .containsPattern("step suggest +10 SKIPPED +10 FAILED");
      demo.assertNoJvmWarning();
    }
  }

  @Test
  void givenAPortItStaysUpAndShowsItsCallsThere() throws IOException {
    String port = String.valueOf(Ports.free());
    URL status = URI.create("http://127.0.0.1:" + port + "/status").toURL();
    try (Fork demo = start(port)) {
      await("the address")
          .atMost(Duration.ofMinutes(2))
          .until(demo::stdout, out -> out.contains("Open http://127.0.0.1:" + port));
      await("a priced call")
          .ignoreExceptions()
          .until(
              () ->
                  new ObjectMapper().readTree(status.openStream()).at("/totals/cost").asDouble()
                      > 0);
    }
  }

  private static Fork start(String port) {
    return new Jvm("DemoIT")
        .withoutAgent()
        .options("-cp", System.getProperty("java.class.path"))
        .start("dev.breakwater.demo.Demo", Jvm.AGENT.toString(), SETTINGS, port);
  }
}
