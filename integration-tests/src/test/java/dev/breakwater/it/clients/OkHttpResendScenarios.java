package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Client.Feature;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.harness.SharedApp;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.suite.ClientHabitScenarios;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** What a default OkHttp client resends by itself comes out of the call's one allowance. */
interface OkHttpResendScenarios
    extends SharedApp, ClientHabitScenarios, OkHttpInterceptorScenarios {
  int POOLED = 5;

  String library();

  @Override
  default Client client() {
    return Client.of("dev.breakwater.apps.OkHttpHabitsDriver", library())
        .without(Feature.INTERRUPTIBLE_IO);
  }

  @Scenario
  default void aRequestTimeoutIsNotResentBehindTheAgentsBack(Scene scene) {
    expectThreeRequestsEach(scene, CHAT.error(408));
  }

  @Scenario
  default void anInvitationToRetryAtOnceIsNotTakenUpBehindTheAgentsBack(Scene scene) {
    expectThreeRequestsEach(scene, CHAT.error(503).header("retry-after", "0"));
  }

  @Scenario
  default void resetsOnPooledConnectionsShareTheAllowance(Scene scene) {
    fillPool(scene, scene.answer());
    scene.primary().script(Reply.reset());

    expect(scene.call(scene.chat())).failedWith(SocketException.class);

    assertThat(scene.primary().requests()).hasSize(POOLED + 3);
  }

  @Scenario
  default void aResendIsReportedAsAnAttempt(Scene scene) {
    fillPool(scene, scene.answer());
    scene.primary().script(Reply.reset(), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered", 2);
  }

  @Scenario("retry.max-attempts=1")
  default void aPoolOfStaleConnectionsIsSurvivedWithNoAttemptToSpare(Scene scene) {
    fillPool(scene, scene.answer().thenClose());
    await("the mock to hang up").until(() -> scene.primary().openConnections() == 0);
    scene.primary().script(scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).untouched();

    assertThat(scene.primary().requests()).hasSize(POOLED + 1);
  }

  @Scenario
  default void aCallThatTheAgentMayNotReplayKeepsTheClientsResend(Scene scene) {
    Reply created = Reply.json(200, "{\"id\":\"batch_1\"}");
    scene.primary().script(CHAT.error(408), created);

    expect(scene.call(scene.post("/v1/batches", "{}"))).is(created).untouched();
  }

  @Scenario
  default void aTunnelThatAProxyRefusesCountsAsNothingSent(Scene scene) {
    scene.primary().script(Reply.status(502).body(""));
    Call createsState = scene.post("/v1/batches", "{}");

    expect(scene.call(createsState.withUrl(createsState.url().replace("http:", "https:"))))
        .failedWithIoError();

    assertThat(scene.primary().requests())
        .extracting(Received::method)
        .containsExactly("CONNECT", "CONNECT", "CONNECT");
  }

  private static void expectThreeRequestsEach(Scene scene, Reply failure) {
    scene.primary().script(failure);

    expect(scene.call(scene.chat())).is(failure).outcome("exhausted", 3);
    expect(scene.call(Call.get(scene.primary().url() + "/v1/models"))).is(failure);

    assertThat(scene.primary().requests()).hasSize(6);
  }

  private static void fillPool(Scene scene, Reply reply) {
    var allArrived = new CompletableFuture<Void>();
    scene.primary().script(reply.after(allArrived));
    List<App.Running> calls = Stream.generate(scene::chat).limit(POOLED).map(scene::begin).toList();
    scene.awaitRequest(POOLED);
    allArrived.complete(null);
    calls.forEach(call -> expect(call.readAll()).status(200));
  }
}
