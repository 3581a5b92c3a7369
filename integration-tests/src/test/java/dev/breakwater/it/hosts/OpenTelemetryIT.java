package dev.breakwater.it.hosts;

import static dev.breakwater.it.clients.Clients.OKHTTP_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Libraries;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("matrix")
class OpenTelemetryIT extends Host {
  private static final String AGENT = "io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0";
  private static final String API = "io.opentelemetry:opentelemetry-api:1.68.0";
  private static final int CALLS = 5;

  /** That agent is slow to start. */
  private static final Duration LIMIT = Duration.ofMinutes(3);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachAttemptIsOneSpanInTheAppsTrace(boolean breakwaterFirst) {
    Path other = Libraries.resolve(List.of(AGENT)).get(0);
    Jvm jvm = jvm("Traced", API, OKHTTP_4).withoutAgent();
    for (Path agent : breakwaterFirst ? List.of(Jvm.AGENT, other) : List.of(other, Jvm.AGENT)) {
      jvm.options("-javaagent:" + agent);
    }
    // It appends to the boot class path, which with class data sharing earns a warning.
    jvm.options("-Xshare:off", "-Dotel.traces.exporter=console")
        .options("-Dotel.metrics.exporter=none", "-Dotel.logs.exporter=none");
    for (String cloud : List.of("aws", "azure", "gcp", "cloudfoundry")) {
      jvm.options("-Dotel.resource.providers." + cloud + ".enabled=false");
    }

    Fork fork = start(jvm, APPS + "Traced");
    fork.awaitExit(LIMIT);

    List<String> calls = finish(fork).stdout().lines().toList();
    List<Received> requests = provider.requests();
    assertThat(calls).hasSize(CALLS);
    assertThat(requests).hasSize(2 * CALLS);
    assertThat(linesWith(" CLIENT [tracer", fork.stderr())).hasSize(2 * CALLS);
    for (int attempt = 0; attempt < requests.size(); attempt++) {
      String[] parent = requests.get(attempt).headers().get("traceparent").split("-", -1);
      assertThat(parent).hasSize(4);
      assertThat(calls.get(attempt / 2))
          .as("request %d", attempt)
          .isEqualTo(RECOVERED + " in " + parent[1]);
      assertThat(linesWith(parent[1] + " " + parent[2] + " CLIENT", fork.stderr()))
          .as("the span that request %d names", attempt)
          .hasSize(1);
    }
  }
}
