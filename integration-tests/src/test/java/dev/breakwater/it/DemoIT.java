package dev.breakwater.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DemoIT {
  @Test
  void theAgentSavesEveryCustomerInBothActs() {
    String settings = Path.of("..", "demo-app", "settings").toAbsolutePath().toString();
    var jvm =
        new Jvm("DemoIT").withoutAgent().options("-cp", System.getProperty("java.class.path"));
    try (Fork demo = jvm.start("dev.breakwater.demo.Demo", Jvm.AGENT.toString(), settings)) {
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
}
