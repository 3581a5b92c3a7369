package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AWKWARD_MODELS;
import static dev.breakwater.it.operating.Rig.ROUTE;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static dev.breakwater.it.operating.Rig.breaker;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.clients.Clients;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AdminIT {
  private static final String MAIN = "model=\"main\"";

  @Test
  void metricsAndStatusCountWhatHappened() {
    try (var rig = new Rig("AdminIT").withAdminPort()) {
      rig.with("model.m.id=primary/main", "model.m.price.input=2", "model.m.price.output=10")
          .start();
      assertThat(rig.json("/status").get("targets")).isEmpty();
      Reply answer =
          Reply.json(
              200,
              "{\"choices\":[{}],\"usage\":{\"prompt_tokens\":1000,\"completion_tokens\":100}}");
      rig.primary.scriptModel(
          "main", CHAT.error(503), CHAT.error(429), answer, answer, CHAT.error(400));
      Stream.of("main", "main", "main").forEach(rig::chat);
      rig.app().call(rig.request("s").withBody(CHAT.requestBody("s", "Hello", true)).asStream());

      Scrape scrape = Scrape.of(rig.get("/metrics"));
      for (String outcome : List.of("recovered", "ok", "failed")) {
        assertThat(scrape.sum("calls_total", MAIN, "provider=\"primary\"", '"' + outcome + '"'))
            .isOne();
      }
      assertThat(scrape.sum("attempts_total", MAIN)).isEqualTo(5);
      assertThat(scrape.sum("failed_attempts_total")).isEqualTo(3);
      assertThat(scrape.sum("retries_total", "reason=\"server_error\"")).isOne();
      assertThat(scrape.sum("retries_total", "reason=\"rate_limit\"")).isOne();
      assertThat(scrape.sum("call_duration_seconds_count", MAIN)).isEqualTo(3);
      assertThat(scrape.sum("call_duration_seconds_sum", MAIN)).isPositive();
      assertThat(scrape.sum("first_token_seconds_count")).isOne();
      assertThat(scrape.sum("tokens_total", MAIN, "input")).isEqualTo(2000);
      assertThat(scrape.sum("cost_total")).isEqualTo(0.006);
      assertThat(scrape.sum("breaker_state")).isZero();
      assertThat(Scrape.of(rig.get("/metrics"))).as("a second scrape").isEqualTo(scrape);
      JsonNode main = rig.json("/status").at("/targets/0");
      assertThat(main.get("name").asText()).isEqualTo("primary/main");
      assertThat(main.at("/traffic/savedCalls").asInt()).isOne();
      assertThat(main.at("/traffic/failedCalls").asInt()).isOne();
      assertThat(main.get("lastFailure").asText()).startsWith("400");
    }
  }

  @Test
  void aCallInBackoffShowsAsWaitingAndBuffered() {
    try (var rig = new Rig("AdminIT").withAdminPort().start()) {
      rig.primary.script(CHAT.error(503).header("retry-after", "50"));
      var call = rig.app().begin(rig.request("main"));
      await("a waiting call").until(() -> rig.json("/status").get("waitingCalls").asInt() == 1);
      assertThat(Scrape.of(rig.get("/metrics")).sum("waiting_calls", MAIN)).isOne();
      assertThat(rig.json("/status").get("bufferedBytes").asLong())
          .isGreaterThanOrEqualTo(rig.request("main").bytes().length);
      call.interrupt();
      await("the buffers to be freed")
          .until(() -> rig.json("/status").get("bufferedBytes").asLong() == 0);
    }
  }

  @Test
  void healthNamesTheOpenTargetsThatHaveNowhereToGo() {
    try (var rig = new Rig("AdminIT").withAdminPort().with(TRIPS).with(ROUTE).start()) {
      String healthy = "{\"healthy\":true,\"unprotected\":[]}";
      rig.chat();
      rig.invoke(breaker("spare", "backup"), "forceOpen");
      assertThat(rig.get("/health")).as("with only the spare open").isEqualTo(healthy);
      rig.invoke(breaker("spare", "backup"), "reset");

      rig.primary.script(CHAT.error(503));
      Stream.of("main", "main").forEach(model -> expect(rig.chat(model)).outcome("fallback"));
      assertThat(Scrape.of(rig.get("/metrics")).sum("breaker_state", MAIN)).isOne();
      assertThat(rig.send("GET", "/health?strict").statusCode()).isEqualTo(200);
      assertThat(rig.get("/health")).isEqualTo(healthy);

      rig.spare.script(CHAT.error(503));
      rig.chat();
      assertThat(rig.get("/health")).contains("\"healthy\":false", "primary/main");
      assertThat(rig.send("GET", "/health").statusCode()).isEqualTo(200);
      assertThat(rig.send("GET", "/health?strict").statusCode()).isEqualTo(503);
    }
  }

  @Test
  void theEndpointsAreReadOnlyAndOutlastAStalledClient() throws IOException {
    try (var rig = new Rig("AdminIT").withAdminPort().start()) {
      assertThat(rig.send("POST", "/status").statusCode()).isEqualTo(405);
      try (var stalled = new Socket(InetAddress.getLoopbackAddress(), rig.adminPort)) {
        stalled.getOutputStream().write("GET /sta".getBytes(UTF_8));
        assertThat(rig.send("HEAD", "/").statusCode()).isEqualTo(200);
        assertThat(rig.send("GET", "/nothing").statusCode()).isEqualTo(404);
      }
      assertThat(rig.log()).contains("http://127.0.0.1:" + rig.adminPort);
    }
  }

  @Test
  void aBusyPortIsReportedAndAReloadMovesIt() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var rig = new Rig("AdminIT")) {
      rig.jvm.settings("admin.port=" + taken.getLocalPort());
      rig.primary.script(CHAT.error(503), CHAT.answer("main", "Fine"));
      expect(rig.start().chat()).outcome("recovered");
      rig.awaitLog("cannot listen on 127.0.0.1:" + taken.getLocalPort());

      rig.withAdminPort().rewriteSettings();
      assertThat(rig.json("/status").at("/totals/savedCalls").asInt()).isOne();
      assertThat(rig.log()).containsOnlyOnce("cannot listen");
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Only there is all of 127.0.0.0/8 loopback")
  void thePortListensOnlyWhereItIsBound() throws IOException {
    InetAddress other = InetAddress.getByAddress(new byte[] {127, 0, 0, 2});
    try (var rig = new Rig("AdminIT").withAdminPort().start()) {
      rig.get("/health");
      assertThatThrownBy(() -> new Socket(other, rig.adminPort).close())
          .isInstanceOf(ConnectException.class);

      rig.rewriteSettings("admin.bind=127.0.0.2");

      rig.awaitLog("are at http://127.0.0.2:" + rig.adminPort);
      new Socket(other, rig.adminPort).close();
    }
  }

  @Test
  void aModelsNameStaysText() {
    try (var rig = new Rig("AdminIT").withAdminPort().with(TRIPS).start()) {
      rig.primary.script(CHAT.error(503));
      AWKWARD_MODELS.forEach(rig::chat);

      assertThat(rig.json("/status").get("targets").findValuesAsText("model"))
          .hasSameElementsAs(AWKWARD_MODELS);
      assertThat(
              Scrape.of(rig.get("/metrics")).sum("attempts_total", "model=\"a\\\"b,c=d:e*?\\\\\""))
          .isEqualTo(2);
      assertThat(
              rig.attribute(breaker("primary", ObjectName.quote(AWKWARD_MODELS.get(2))), "State"))
          .isEqualTo("OPEN");
      assertThat(
              rig.attribute(breaker("primary", ObjectName.quote(AWKWARD_MODELS.get(3))), "State"))
          .isEqualTo("OPEN");
      await("a line for each")
          .until(() -> rig.log().lines().filter(line -> line.contains("-> OPEN")).count() == 5);
      assertThat(rig.log().lines())
          .allMatch(line -> line.matches("\\[breakwater] (INFO|WARN) \\p{Print}+"));
    }
  }

  @Test
  @Tag("matrix")
  void aHundredThousandModelsLeaveMemoryFlatAndBusyTargetsAlone() {
    try (var rig = new Rig("AdminIT").withAdminPort().with(TRIPS)) {
      // Otherwise a full collection leaves some garbage in place, three times in four.
      rig.jvm.options("-XX:MarkSweepAlwaysCompactCount=1");
      rig.start(Clients.okHttpBlocking(Clients.OKHTTP_4));
      rig.primary.withoutRecording().script(CHAT.answer("any", "Fine"));
      rig.primary.scriptModel("down", CHAT.error(503));
      rig.chat("down");
      var heap = new ArrayList<Long>();
      for (int round = 1; round <= 10; round++) {
        rig.app().bulk(rig.request("busy"), 5, 1);
        assertThat(rig.app().bulk(rig.request("m" + round + "-{n}"), 10_000, 8))
            .containsOnlyKeys("200");
        rig.get("/metrics");
        heap.add(liveHeap(rig));
      }

      System.out.println(
          "Live heap in KiB after each 10,000 models: "
              + heap.stream().map(bytes -> bytes >> 10).toList());
      assertThat(Collections.max(heap.subList(5, 10)))
          .isLessThan(Collections.max(heap.subList(0, 5)) + (4 << 20));
      assertThat(rig.attribute(breaker("primary", "down"), "State")).isEqualTo("OPEN");
      assertThat(rig.attribute(breaker("primary", "busy"), "Calls")).isEqualTo(50L);
      Scrape scrape = Scrape.of(rig.get("/metrics"));
      assertThat(scrape.sum("calls_total", "model=\"busy\"")).isEqualTo(50);
      assertThat(scrape.sum("calls_total", "model=\"(other)\"")).isGreaterThan(97_000);
      assertThat(scrape.samples())
          .filteredOn(sample -> sample.startsWith("breakwater_attempts_total"))
          .hasSize(201);
      assertThat(rig.json("/status").at("/totals/calls").asInt()).isEqualTo(100_051);
    }
  }

  @Test
  void flightRecorderGetsAttemptsAndChanges(@TempDir Path folder) throws IOException {
    Path recording = folder.resolve("recording.jfr");
    try (var rig = new Rig("AdminIT").with(TRIPS)) {
      rig.jvm.options("-XX:StartFlightRecording=filename=" + recording, "-Xlog:jfr+startup=off");
      rig.primary.script(CHAT.answer("main", "Fine"), CHAT.error(503, "hush-code", "hush-message"));
      Stream.of("main", "main").forEach(rig.start()::chat);
    }
    List<RecordedEvent> events =
        RecordingFile.readAllEvents(recording).stream()
            .filter(event -> event.getEventType().getName().startsWith("breakwater."))
            .sorted(Comparator.comparing(RecordedEvent::getEndTime))
            .toList();
    assertThat(events)
        .map(event -> event.getEventType().getName())
        .containsExactly(
            "breakwater.Attempt",
            "breakwater.Attempt",
            "breakwater.Attempt",
            "breakwater.BreakerChange");
    assertThat(events.get(0).getBoolean("succeeded")).isTrue();
    assertThat(events.get(0).getDuration("elapsed")).isPositive();
    assertThat(events.get(1).getString("failure")).startsWith("503");
    assertThat(events.get(3).getString("model") + " " + events.get(3).getString("to"))
        .isEqualTo("main OPEN");
    assertThat(events.toString()).doesNotContain("hush");
    assertThat(events)
        .allMatch(event -> event.getEventType().getCategoryNames().contains("Breakwater"));
  }

  private static long liveHeap(Rig rig) {
    rig.app().collectGarbage();
    return (Long)
        ((CompositeData) rig.attribute("java.lang:type=Memory", "HeapMemoryUsage")).get("used");
  }
}
