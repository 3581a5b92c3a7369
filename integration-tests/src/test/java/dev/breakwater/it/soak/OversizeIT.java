package dev.breakwater.it.soak;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.cost.app.Samples;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.soak.app.Hauler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Input that is endless, huge or absurdly deep passes by under a heap of 128 MB. */
class OversizeIT {
  /** The core takes bodies in two ways: pushed by the client, and pulled from it. */
  static final List<Client> CLIENTS =
      List.of(Clients.JDK_ASYNC, Clients.okHttpBlocking(Clients.OKHTTP_4));

  private static final String DEEP = "[{\"content\":".repeat(100_000) + "1" + "}]".repeat(100_000);
  private static final String FILLER = "x".repeat(8192);

  private final MockProvider mock = MockProvider.start();

  @AfterEach
  void closeMock() {
    mock.close();
  }

  @ParameterizedTest
  @FieldSource("CLIENTS")
  void anEndlessErrorBodyIsCutOffForARetryAndElsePassedOn(Client client) {
    Reply answer = CHAT.answer("main", "Hello");
    mock.script(endless(503), endless(503).gzip(), answer, endless(400));
    try (App app = App.start(client, jvm())) {
      expect(app.call(chat("[]"))).is(answer).outcome("recovered", 3);

      App.Running last = app.begin(chat("[]").asStream());
      String more = FILLER.repeat(200);
      assertThat(last.readAsMuchAs(more).body()).hasSizeGreaterThanOrEqualTo(more.length());
      expect(last.awaitHead()).status(400);
      last.close();
    }
  }

  @ParameterizedTest
  @FieldSource("CLIENTS")
  void jsonNestedAHundredThousandDeepPassesFromEitherSide(Client client) {
    Reply error = Reply.json(503, "{\"error\":" + DEEP + "}");
    Reply answer = Reply.json(200, "{\"choices\":" + DEEP + "}");
    Reply stream =
        CHAT.unfinishedStream("main")
            .piece("data: " + answer.text() + "\n\n")
            .piece(CHAT.delta("main", "Hi") + CHAT.ending("main", "Hi"));
    mock.script(error, answer, stream);
    try (App app = App.start(client, jvm())) {
      Call call = chat(DEEP);
      expect(app.call(call)).is(answer).outcome("recovered", 2);
      expect(app.call(call.asStream())).is(stream).untouched();
      assertThat(mock.requests())
          .hasSize(3)
          .allMatch(request -> request.text().equals(call.body()));
    }
  }

  @ParameterizedTest
  @FieldSource("CLIENTS")
  void anEventLineOfAHundredMegabytesReachesTheAppIntact(Client client) {
    List<byte[]> line =
        Hauler.hugeLine(
            "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"",
            "\"}}]}\n\n" + CHAT.ending("main", ""));
    Reply reply = Reply.status(200).header("content-type", "text/event-stream");
    for (byte[] piece : line) {
      reply = reply.piece(piece);
    }
    mock.script(reply);
    for (String mode : List.of("live", "buffered")) {
      assertThat(haul(client, jvm().settings("stream.mode=" + mode), mock.url(), client.driver()))
          .containsExactly(String.valueOf(Hauler.checksum(line)));
    }
  }

  @Test
  void aPromptLineOfAHundredMegabytesReachesTheProviderIntact() {
    Queue<Long> checksums = new ConcurrentLinkedQueue<>();
    mock.withoutRecording()
        .behave(
            request -> {
              checksums.add(Hauler.checksum(List.of(request.body())));
              return CHAT.answer("main", "Hello");
            });
    assertThat(haul(Clients.JDK_BLOCKING, jvm(), mock.url())).containsExactly("200", "200");
    assertThat(checksums).hasSize(2).containsOnly(Hauler.checksum(Hauler.hugePrompt()));
  }

  private static List<String> haul(Client client, Jvm jvm, String... arguments) {
    jvm.classPath(Apps.classPath(client.driver(), client.libraries()));
    var command = new ArrayList<>(List.of(arguments));
    command.add(0, Hauler.class.getName());
    try (Fork fork = jvm.start(command.toArray(String[]::new))) {
      assertThat(fork.awaitExit()).as("the exit code of %s", fork).isZero();
      fork.assertNoJvmWarning();
      return fork.stdout().lines().toList();
    }
  }

  private static Reply endless(int status) {
    return Reply.status(status)
        .header("content-type", "application/json")
        .piece("{\"error\":{\"message\":\"")
        .thenRepeat(FILLER, Duration.ZERO);
  }

  private Call chat(String messages) {
    return Samples.post(mock.url(), "{\"messages\":" + messages + ",\"model\":\"main\"}");
  }

  private Jvm jvm() {
    return new Jvm("OversizeIT")
        .options("-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-Dbreakwater.strict=true")
        .settings("hosts=" + mock.authority(), "retry.base-delay=10ms");
  }
}
