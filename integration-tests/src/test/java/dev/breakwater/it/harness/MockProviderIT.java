package dev.breakwater.it.harness;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Without the agent, the mock's faults reach the app. Every other test rests on that. */
class MockProviderIT {
  private static App app;

  @BeforeAll
  static void start() {
    Client client = Clients.okHttpBlocking(Clients.OKHTTP_4).over(Transport.TLS_HTTP2);
    app = App.start(client, new Jvm("MockProviderIT").withoutAgent());
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @EnumSource
  void playsItsScriptInOrder(Transport transport) {
    try (var mock = MockProvider.start(transport)) {
      Reply answer = CHAT.answer("m", "Grüße");
      mock.script(CHAT.error(503), Reply.reset(), answer.gzip());

      assertThat(app.call(chat(mock)).status()).isEqualTo(503);
      assertThat(app.call(chat(mock)).failure().is(IOException.class)).isTrue();
      assertThat(app.call(chat(mock)).body()).isEqualTo(answer.text());
      assertThat(mock.requests("m"))
          .extracting(Received::http2)
          .hasSize(3)
          .containsOnly(transport == Transport.TLS_HTTP2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void breaksAStreamOnlyOnceItsGateOpens(Transport transport) {
    try (var mock = MockProvider.start(transport)) {
      var gate = new CompletableFuture<Void>();
      Reply begun = CHAT.unfinishedStream("m", "one");
      mock.script(begun.gate(gate).thenReset());
      App.Running call = app.begin(chat(mock));

      assertThat(call.readAsMuchAs(begun.text()).failure()).isNull();
      gate.complete(null);

      Outcome outcome = call.readAll();
      assertThat(outcome.body()).isEqualTo(begun.text());
      assertThat(outcome.failure().is(IOException.class)).isTrue();
      assertThat(mock.disconnectCount()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource
  void seesAClientLeaveAnEndlessStream(Transport transport) {
    try (var mock = MockProvider.start(transport)) {
      mock.script(Reply.status(200).thenRepeat("more", Duration.ofMillis(5)));
      App.Running call = app.begin(chat(mock));

      assertThat(call.readAsMuchAs("moremore").body()).startsWith("moremore");
      call.cancel();
      call.close();

      await("the disconnect").until(() -> mock.requests().get(0).disconnected());
      assertThat(mock.disconnectCount()).isOne();
    }
  }

  private static Call chat(MockProvider mock) {
    return Call.post(mock.url() + CHAT.uri("m", false), CHAT.requestBody("m", "Hi", false));
  }
}
