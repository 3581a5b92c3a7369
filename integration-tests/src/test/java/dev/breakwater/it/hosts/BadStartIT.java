package dev.breakwater.it.hosts;

import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is wrong at start-up, the agent says it once and the app runs. */
class BadStartIT extends Host {
  @Test
  void aBusyAdminPortCostsOnlyThePort() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Jvm jvm = jvm("Lingering").settings("admin.port=" + taken.getLocalPort());
      Fork fork = start(jvm, APPS + "Lingering");
      await("the error").until(() -> fork.stderr().contains("ERROR"));
      fork.process().getOutputStream().close();

      assertThat(finish(fork).stdout().lines()).containsExactly(RECOVERED, RECOVERED);
      assertThat(linesWith("ERROR", fork.stderr()))
          .singleElement()
          .asString()
          .contains("cannot listen on 127.0.0.1:" + taken.getLocalPort(), "admin.port");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"retry.max-attempts=many", "hosts=\\u12"})
  void malformedSettingsLeaveTheAppAsWithoutTheAgent(String line) {
    Fork fork = run(jvm("JdkChat").settings(line), APPS + "JdkChat");

    assertThat(fork.stdout().lines()).containsExactly("503");
    assertThat(linesWith("[breakwater]", fork.stderr()))
        .singleElement()
        .asString()
        .contains("ERROR the settings are refused, so the app runs unguarded");
    assertThat(fork.stderr()).contains("breakwater.properties").doesNotContain("\tat ");
  }
}
