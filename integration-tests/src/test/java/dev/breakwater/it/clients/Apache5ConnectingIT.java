package dev.breakwater.it.clients;

import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class Apache5ConnectingIT {
  private static final String APP = "dev.breakwater.apps.Apache5ConnectingApp";

  @Test
  void anAsyncCallCancelledBeforeItIsSentLeavesNoSocketAndNoPlaceInThePoolsQueue() {
    try (var mock = MockProvider.start();
        Fork fork =
            new Jvm("connecting")
                .settings("hosts=" + mock.authority())
                .classPath(Apps.classPath(APP, List.of(ApacheClients.NEWEST_5)))
                .start(APP, mock.url())) {
      await("both cancels in " + fork.settingsFile()).until(() -> fork.stdout().endsWith("\n"));
      assertThat(fork.stdout().lines()).containsExactly("0");

      await("the connection to come and go")
          .until(() -> mock.connectionCount() == 1 && mock.openConnections() == 0);
      assertThat(mock.requests()).isEmpty();
      assertThat(fork.process().isAlive()).isTrue();
    }
  }
}
