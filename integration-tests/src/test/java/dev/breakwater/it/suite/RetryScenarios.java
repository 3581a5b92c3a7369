package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import java.util.Map;

/** Which failures are hidden, and what the app gets when they cannot be. */
interface RetryScenarios {
  @Scenario
  default void transientFailuresAreRetriedWithTheSameRequest(Scene scene) {
    scene.primary().script(CHAT.error(503), CHAT.error(500), scene.answer());
    Call call = scene.chat().header("x-trace", "abc");

    expect(scene.call(call)).is(scene.answer()).outcome("recovered", 3);

    assertThat(scene.primary().requests())
        .hasSize(3)
        .allSatisfy(sent -> assertThat(sent.text()).isEqualTo(call.body()))
        .allSatisfy(sent -> assertThat(sent.headers()).containsAllEntriesOf(call.headers()));
  }

  @Scenario
  default void whenAttemptsRunOutTheAppGetsTheLastResponse(Scene scene) {
    Reply last = CHAT.error(503, "server_error", "The third").header("x-request-id", "req-3");
    scene.primary().script(CHAT.error(503), CHAT.error(502), last);

    expect(scene.call(scene.chat()))
        .is(last)
        .outcome("exhausted", 3)
        .header("x-request-id", "req-3")
        .header("x-should-retry", "false");
    assertThat(scene.primary().requests()).hasSize(3);
  }

  @Scenario
  default void aResetIsRetried(Scene scene) {
    scene.primary().script(Reply.reset(), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered", 2);
  }

  @Scenario({"retry.max-attempts=6", "retry.max-billed-attempts=2"})
  default void attemptsThatMayBeBilledHaveTheirOwnLimit(Scene scene) {
    scene.primary().script(Reply.reset());

    expect(scene.call(scene.chat())).failedWithIoError();
    assertThat(scene.primary().requests()).hasSize(2);
  }

  @Scenario
  default void aProviderThatRefusesConnectionsFailsInTheClientsOwnWay(Scene scene) {
    Call call = scene.chat();
    scene.primary().close();

    expect(scene.call(call)).failedWithIoError();
  }

  @Scenario
  default void aWaitHintIsObeyed(Scene scene) {
    scene.primary().script(CHAT.error(429).header("retry-after-ms", "400"), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered", 2);
    assertThat(scene.awaitRequest(2).since(scene.awaitRequest(1)))
        .isGreaterThanOrEqualTo(ofMillis(400));
  }

  @Scenario
  default void aRejectedKeyABadRequestAndSpentQuotaCostOneRequestEach(Scene scene) {
    Reply spent = CHAT.error(429, "insufficient_quota", "You exceeded your current quota.");
    Map.of(
            "key", CHAT.error(401),
            "long", CHAT.error(400, "context_length_exceeded", "Too long."),
            "quota", spent)
        .forEach(
            (model, error) -> {
              scene.primary().scriptModel(model, error, scene.answer());

              expect(scene.call(scene.chat(model))).is(error);
              assertThat(scene.primary().requests(model)).hasSize(1);
            });
  }

  @Scenario
  default void aCompressedErrorIsJudgedByItsText(Scene scene) {
    Reply spent = CHAT.error(429, "insufficient_quota", "You exceeded your current quota.");
    scene.primary().script(spent.gzip(), scene.answer());

    expect(scene.call(scene.chat().header("accept-encoding", "gzip"))).is(spent);
    assertThat(scene.primary().requests()).hasSize(1);
  }

  @Scenario
  default void aPollGetsPlainRetries(Scene scene) {
    Reply batch = Reply.json(200, "{\"id\":\"batch_1\",\"error\":{\"code\":\"server_error\"}}");
    scene.primary().script(CHAT.error(502), batch);

    expect(scene.call(Call.get(scene.primary().url() + "/v1/batches/batch_1?full=a%20b")))
        .is(batch)
        .outcome("recovered", 2);
    assertThat(scene.awaitRequest(2).uri()).isEqualTo("/v1/batches/batch_1?full=a%20b");
  }

  @Scenario({"breaker.failure-threshold=1", "breaker.open-duration=1m", "breaker.hold=0s"})
  default void aConnectionClosedBetweenCallsCostsTheBreakerNothing(Scene scene) {
    scene.primary().script(scene.answer().thenClose(), scene.answer());

    for (int i = 0; i < 3; i++) {
      expect(scene.call(scene.chat())).is(scene.answer());
    }
  }
}
