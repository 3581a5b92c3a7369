package dev.breakwater.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class Apache5TooOldIT {
  private static final String APP = "dev.breakwater.apps.OldApache5App";
  private static final String LIBRARY = "org.apache.httpcomponents.client5:httpclient5:5.1.3";

  @Test
  void aVersionThatTheAdapterDoesNotKnowIsLeftAloneAndReportedOnce() {
    try (var mock = MockProvider.start();
        Fork fork =
            new Jvm("too-old")
                .settings("hosts=" + mock.script(Reply.json(500, "{}")).authority())
                .classPath(Apps.classPath(APP, List.of(LIBRARY)))
                .start(APP, mock.url() + "/v1/models")) {
      assertThat(fork.awaitExit()).as("%s", fork).isZero();

      assertThat(fork.stdout().lines()).containsExactly("500", "500");
      assertThat(mock.requests()).hasSize(2);
      assertThat(fork.stderr()).containsOnlyOnce("Apache HttpClient 5 are not guarded");
    }
  }
}
