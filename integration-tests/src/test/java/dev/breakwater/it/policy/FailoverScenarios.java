package dev.breakwater.it.policy;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** When a call moves to another target, and when it must stay. */
interface FailoverScenarios {
  String TO_SPARE = "targets={primary}/*, {spare}/other";

  @Scenario(route = "targets={primary}/*, {spare}/second, {spare}/third")
  default void theChainIsWalkedInOrder(Scene scene) {
    scene.primary().script(CHAT.error(503));
    scene.spare().scriptModel("second", CHAT.error(503));

    expect(scene.call(scene.chat()))
        .status(200)
        .header("x-breakwater-target", scene.spareName() + "/third");
    assertThat(scene.spare().requests())
        .extracting(Received::model)
        .startsWith("second")
        .endsWith("third");
  }

  @Scenario(route = TO_SPARE)
  default void spentQuotaAndALongHintMoveOnAfterOneRequest(Scene scene) {
    Map.of(
            "quota", CHAT.error(429, "insufficient_quota", "You exceeded your current quota."),
            "hint", CHAT.error(429).header("retry-after", "86400"))
        .forEach(
            (model, error) -> {
              scene.primary().scriptModel(model, error);

              expect(scene.call(scene.chat(model).header("authorization", "Bearer " + model)))
                  .status(200)
                  .outcome("fallback", 2);
            });
  }

  @Scenario(route = TO_SPARE)
  default void theAppsRejectedKeyAndItsBadRequestReachIt(Scene scene) {
    for (int status : new int[] {400, 401, 403}) {
      scene.primary().script(CHAT.error(status));

      expect(scene.call(scene.chat())).is(CHAT.error(status));
    }
    assertThat(scene.spare().requests()).isEmpty();
  }

  @Scenario(route = TO_SPARE)
  default void anEmbeddingNeverChangesModel(Scene scene) {
    scene.primary().script(CHAT.error(503));

    expect(scene.call(scene.post("/v1/embeddings", "{\"model\":\"embed\",\"input\":\"Hi\"}")))
        .is(CHAT.error(503));
    assertThat(scene.spare().requests()).isEmpty();
  }

  @Scenario(route = TO_SPARE)
  default void aRequestThatNamesProviderHeldStateStays(Scene scene) {
    scene.primary().script(CHAT.error(429), Api.RESPONSES.answer(MODEL, "More"));
    String body = "{\"model\":\"main\",\"input\":\"Go on\",\"previous_response_id\":\"resp_1\"}";

    expect(scene.call(scene.post("/v1/responses", body))).status(200).outcome("recovered", 2);
    assertThat(scene.spare().requests()).isEmpty();
  }

  @Scenario(route = TO_SPARE)
  default void aSignedRequestIsReplayedUnchangedAndStays(Scene scene) {
    scene.primary().script(CHAT.error(503), scene.answer());
    Call signed = scene.chat().header("authorization", "AWS4-HMAC-SHA256 Signature=0123");

    expect(scene.call(signed)).is(scene.answer()).outcome("recovered", 2);
    assertThat(scene.awaitRequest(2).text()).isEqualTo(signed.body());
    assertThat(scene.awaitRequest(2).headers()).containsAllEntriesOf(signed.headers());
    assertThat(scene.spare().requests()).isEmpty();
  }

  @Scenario(route = TO_SPARE)
  default void aStreamCutAfterOutputIsNotContinuedElsewhere(Scene scene) {
    var seen = new CompletableFuture<Void>();
    Reply begun = scene.unfinishedStream("one");
    scene.primary().script(begun.gate(seen));
    App.Running call = scene.begin(scene.streamingChat());
    call.readAsMuchAs(begun.text());

    seen.complete(null);

    expect(call.readAll()).body(begun.text()).failedWithIoError();
    assertThat(scene.spare().requests()).isEmpty();
  }

  @Scenario(value = "timeout.attempt=2s", route = TO_SPARE)
  default void aSilentPrimaryIsLeftForTheSpare(Scene scene) {
    scene.primary().script(Reply.hang());

    expect(scene.call(scene.chat())).status(200).outcome("fallback");
    assertThat(scene.primary().requests()).hasSize(1);
  }

  @Scenario(spare = "limit.max-concurrent=2", route = TO_SPARE)
  default void theSpareKeepsItsOwnLimitInAFailover(Scene scene) {
    var open = new CompletableFuture<Void>();
    scene.primary().script(CHAT.error(503));
    scene.spare().script(scene.answer().after(open));
    List<App.Running> calls = Stream.generate(() -> scene.begin(scene.chat())).limit(10).toList();

    await("two calls at the spare")
        .during(ofMillis(700))
        .until(() -> scene.spare().requestCount() == 2);
    open.complete(null);

    calls.forEach(call -> expect(call.readAll()).is(scene.answer()));
  }

  @Scenario(route = {TO_SPARE, "match-header=x-step: answer"})
  default void aRouteWithAHeaderTakesOnlyTheCallsThatHaveIt(Scene scene) {
    scene.primary().script(CHAT.error(503));

    expect(scene.call(scene.chat().header("x-step", "answer"))).status(200).outcome("fallback");
    expect(scene.call(scene.chat().header("x-step", "classify"))).status(503);
  }

  @Scenario(route = "last-resort=Back soon")
  default void theLastResortIsNotGivenToACallWithTools(Scene scene) {
    scene.primary().script(CHAT.error(503));
    String body =
        """
        {"model":"main","messages":[{"role":"user","content":"Hi"}],
        "tools":[{"type":"function","function":{"name":"refund"}}]}""";

    expect(scene.call(scene.chat().withBody(body))).is(CHAT.error(503));
  }
}
