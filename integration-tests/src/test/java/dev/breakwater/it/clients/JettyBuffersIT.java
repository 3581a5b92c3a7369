package dev.breakwater.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class JettyBuffersIT {
  private static final String APP = "dev.breakwater.apps.JettyBuffersApp";

  /** It takes a cut that arrives together with the head, which only some do. */
  private static final int CALLS = 100;

  @Test
  void anAttemptThatIsCutClearsNoBufferThatAnotherCallMayHave() {
    Reply cut = Reply.status(200).piece("{").thenDrop();
    try (var mock = MockProvider.start();
        Fork fork =
            new Jvm("buffers")
                .settings("hosts=" + mock.script(cut).authority(), "mode=observe")
                .classPath(Apps.classPath(APP, List.of(JettyClients.NEWEST)))
                .start(APP, mock.url() + "/v1/models", "" + CALLS)) {
      assertThat(fork.awaitExit()).as("%s", fork).isZero();

      assertThat(fork.stdout().lines()).containsExactly("failed " + CALLS, "cleared 0");
    }
  }
}
