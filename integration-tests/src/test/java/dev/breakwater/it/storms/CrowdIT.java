package dev.breakwater.it.storms;

import static dev.breakwater.demo.mock.Api.CHAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Patience;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Ten thousand calls arrive while the provider is down, and wait in a small heap. */
class CrowdIT {
  private static final String APP = "dev.breakwater.apps.storms.CrowdApp";
  private static final int CALLS = 10_000;

  @Test
  void asyncCallsWaitOutABlipWithoutAThreadEach() {
    assertThat(crowd("async")).containsPattern("(?m)^most threads: \\d{1,2}$");
  }

  @Test
  void virtualThreadsWaitOutABlipWithoutPinningACarrier() {
    assumeTrue(Machine.hasVirtualThreads(), "The forked JDK has no virtual threads");

    assertThat(crowd("virtual")).contains("pinned: 0");
  }

  private static String crowd(String style) {
    try (var mock = MockProvider.start().withoutRecording()) {
      mock.script(CHAT.error(503))
          .scriptModel("sibling", CHAT.error(503), CHAT.answer("sibling", "Warm"));
      var jvm =
          new Jvm("CrowdIT")
              .settings("hosts=" + mock.authority(), "limit.max-waiting=" + CALLS)
              // The blip lasts until the last call has arrived, however busy the machine is.
              .settings("breaker.hold=1m")
              .options("-Xmx256m", "-XX:+ExitOnOutOfMemoryError", Contender.POOLED_COMPLETIONS)
              .options("-Djdk.virtualThreadScheduler.parallelism=2")
              .options("-Djdk.virtualThreadScheduler.maxPoolSize=2")
              .classPath(Apps.classPath(APP, List.of()));
      try (Fork app = jvm.start(APP, mock.url() + CHAT.uri("", false), "" + CALLS, style)) {
        Patience.await("the last call's arrival")
            .atMost(Duration.ofMinutes(1))
            .until(() -> app.stdout().contains("waiting: ") || !app.process().isAlive());
        mock.behave(Behaviour.healthy());

        assertThat(app.awaitExit(Duration.ofMinutes(2))).as("%s%s", app.stdout(), app).isZero();
        app.assertNoJvmWarning();
        assertThat(app.stdout()).contains("waiting: " + CALLS, "outcomes: {200=" + CALLS + "}");
        return app.stdout();
      }
    }
  }
}
