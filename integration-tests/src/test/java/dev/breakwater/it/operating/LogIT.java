package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static dev.breakwater.it.operating.Rig.breaker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Libraries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogIT {
  private static final String OPENED = "primary/main: CLOSED -> OPEN (";

  @Test
  void aThousandRetriesTakeAFewLinesAndTheLastComeAtExit() {
    var rig = new Rig("LogIT");
    try (rig) {
      var dice = new Random(1);
      rig.primary.behave(request -> dice.nextDouble() < 0.3, request -> CHAT.error(503));
      rig.start().app().bulk(rig.request("main"), 2500, 8);
    }
    long logged =
        Pattern.compile("retries (\\d+)")
            .matcher(rig.log())
            .results()
            .mapToLong(match -> Long.parseLong(match.group(1)))
            .sum();
    assertThat(logged).isEqualTo(rig.primary.requestCount() - 2500).isGreaterThan(900);
    // A run of bad luck may open the breaker, which is logged too.
    assertThat(rig.log().lines().filter(line -> !line.contains(" -> "))).hasSizeLessThan(10);
  }

  @Test
  void eachChangeOfStateIsOneLineButProbesDoNotGoOnForEver() {
    try (var rig = new Rig("LogIT")) {
      rig.with(
              "breaker.failure-threshold=1",
              "breaker.open-duration=1ms",
              "breaker.max-open-duration=1ms")
          .with("retry.max-attempts=40", "retry.max-delay=1ms")
          .start();
      rig.primary.script(CHAT.error(503));
      expect(rig.chat()).status(503);
      assertThat(rig.primary.requestCount()).isGreaterThan(20);
      rig.primary.behave(Behaviour.healthy());
      expect(rig.chat()).status(200);

      await("the last closing")
          .until(() -> rig.log().lastIndexOf("-> CLOSED") > rig.log().lastIndexOf("-> OPEN"));
      assertThat(rig.log())
          .contains("further probes are logged at debug level")
          .containsPattern("WARN .*OPEN .*last failure 503");
      // A probe that a busy machine holds up closes the breaker, and a new outage begins.
      int outages = (int) rig.log().lines().filter(line -> line.contains(OPENED)).count();
      assertThat(outages).isBetween(1, 3);
      assertThat(rig.log().lines().filter(line -> line.contains(" -> ")))
          .hasSizeBetween(11, 12 * outages);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"org.slf4j:slf4j-simple:1.7.36", "org.slf4j:slf4j-simple:2.0.20"})
  void linesGoThroughTheAppsOwnSlf4j(String library) {
    assertThat(logOfAnOutageWith(library))
        .contains("WARN dev.breakwater - " + OPENED)
        .doesNotContain("[breakwater] WARN", "SLF4J");
  }

  @ParameterizedTest
  @ValueSource(strings = {"org.slf4j:slf4j-api:1.7.36", "org.slf4j:slf4j-api:2.0.20"})
  void anSlf4jWithNoProviderIsLeftAlone(String library) {
    assertThat(logOfAnOutageWith(library))
        .contains("[breakwater] WARN " + OPENED)
        .doesNotContain("SLF4J");
  }

  @Test
  void loggingThroughAWebappsSlf4jDoesNotKeepItsLoader() throws IOException {
    try (var mock = MockProvider.start()) {
      mock.script(CHAT.error(503));
      String main = "dev.breakwater.apps.operating.LoggingWebapp";
      var arguments = new ArrayList<>(List.of(main, mock.url() + CHAT.uri("main", false)));
      Libraries.resolve(List.of("org.slf4j:slf4j-simple:2.0.20"))
          .forEach(jar -> arguments.add(jar.toString()));
      var jvm = new Jvm("LogIT").settings(TRIPS).settings("hosts=" + mock.authority());
      try (Fork fork =
          jvm.classPath(Apps.classPath(main, List.of())).start(arguments.toArray(String[]::new))) {
        await("a line through SLF4J")
            .until(fork::stderr, log -> log.contains("WARN dev.breakwater - "));
        fork.process().getOutputStream().close();
        assertThat(fork.awaitExit()).isZero();
        assertThat(fork.stdout()).contains("collected");
      }
    }
  }

  @Test
  void observeModeSaysEverywhereWhatItWouldHaveDone() {
    var rig = new Rig("LogIT").withAdminPort().with(TRIPS).with("mode=observe");
    try (rig) {
      rig.with("route.r.match=primary/routed", "route.r.targets=primary/*, spare/backup").start();
      rig.primary.script(CHAT.error(503));
      Stream.of("main", "main", "main", "routed")
          .forEach(model -> expect(rig.chat(model)).status(503).untouched());

      assertThat(rig.primary.requestCount()).isEqualTo(4);
      assertThat(rig.attribute(breaker("primary", "main"), "WouldHaveRetried")).isEqualTo(3L);
      assertThat(rig.json("/status").at("/totals/wouldHave"))
          .hasToString("{\"retried\":3,\"heldOrRefused\":1,\"rerouted\":1}");
      assertThat(rig.get("/metrics"))
          .contains(
              "breakwater_withheld_total{action=\"reroute\",model=\"routed\",provider=\"primary\"} 1.0");
    }
    assertThat(rig.log())
        .contains("would have retried", "would have held or refused 1", "would have rerouted 1");
  }

  private static String logOfAnOutageWith(String library) {
    try (var rig =
        new Rig("LogIT").with(TRIPS).start(Client.of(Clients.JDK_BLOCKING.driver(), library))) {
      rig.primary.script(CHAT.error(503));
      rig.chat();
      rig.awaitLog(OPENED);
      return rig.log();
    }
  }
}
