package dev.breakwater.it.policy;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.util.List;
import java.util.stream.Stream;

/** Retries do not multiply, and the breaker counts only what is the provider's fault. */
interface LimitScenarios {
  @Scenario
  default void anSdksMarkedRepeatsShareTheCallsAllowance(Scene scene) {
    scene.primary().script(Reply.reset());
    Call call = scene.chat();

    for (String count : List.of("0", "1", "2")) {
      Outcome outcome = scene.call(call.header("x-stainless-retry-count", count));
      assertThat(outcome.summary()).isNotEqualTo("200");
    }
    assertThat(scene.primary().requests()).hasSize(3);
  }

  @Scenario
  default void anUnmarkedRepeatOfASpentCallGetsOneAttempt(Scene scene) {
    scene.primary().script(CHAT.error(500));
    Call call = scene.chat();
    expect(scene.call(call)).outcome("exhausted", 3);

    expect(scene.call(call)).is(CHAT.error(500));
    assertThat(scene.primary().requests()).hasSize(4);

    scene.primary().script(scene.answer());
    expect(scene.call(call)).is(scene.answer());
  }

  @Scenario({"retry.max-attempts=100", "retry.max-elapsed=1s"})
  default void noRetryStartsAfterTheTimeLimitButAnAttemptRunsOn(Scene scene) {
    scene.primary().script(CHAT.error(503).after(ofMillis(1200)), scene.answer());

    expect(scene.call(scene.chat())).is(CHAT.error(503));
    assertThat(scene.primary().requests()).hasSize(1);
  }

  @Scenario("retry.statuses=502")
  default void onlyTheListedStatusesAreRetried(Scene scene) {
    scene.primary().script(CHAT.error(502), CHAT.error(503), scene.answer());

    expect(scene.call(scene.chat())).is(CHAT.error(503));
  }

  @Scenario
  default void aResponseThatAppendsToAConversationIsNotResent(Scene scene) {
    scene.primary().script(CHAT.error(500), Api.RESPONSES.answer(MODEL, "Twice"));
    String body = "{\"model\":\"main\",\"input\":\"Hi\",\"conversation\":\"conv_1\"}";

    expect(scene.call(scene.post("/v1/responses", body))).is(CHAT.error(500)).untouched();
  }

  @Scenario({
    "retry.max-attempts=1",
    "breaker.failure-threshold=1",
    "breaker.open-duration=1m",
    "breaker.hold=0s"
  })
  default void clientErrorsAndRateLimitsNeverOpenTheBreaker(Scene scene) {
    for (int status : new int[] {400, 401, 403, 404, 429}) {
      scene.primary().script(CHAT.error(status));
      expect(scene.call(scene.chat())).is(CHAT.error(status));
    }

    scene.primary().script(scene.answer());
    expect(scene.call(scene.chat())).is(scene.answer());
  }

  @Scenario({"breaker.failure-threshold=2", "breaker.open-duration=1m", "breaker.hold=0s"})
  default void cutStreamsCountAgainstTheBreaker(Scene scene) {
    scene.primary().script(scene.unfinishedStream("one").pause(ofMillis(50)));
    expect(scene.call(scene.streamingChat())).failedWithIoError();

    await("the breaker to open")
        .untilAsserted(
            () -> expect(scene.call(scene.streamingChat())).refused(503, "circuit-open"));
    assertThat(scene.primary().requests()).hasSize(2);
  }

  @Scenario({
    "retry.max-attempts=1",
    "breaker.failure-threshold=1",
    "breaker.open-duration=1s",
    "breaker.hold=20s"
  })
  default void inAnOutagesFirstMomentsCallsWaitForRecovery(Scene scene) {
    scene.primary().script(CHAT.error(503), scene.answer());
    expect(scene.call(scene.chat())).status(503);

    List<App.Running> held = Stream.generate(() -> scene.begin(scene.chat())).limit(5).toList();

    held.forEach(call -> expect(call.readAll()).is(scene.answer()));
    assertThat(scene.awaitRequest(2).since(scene.awaitRequest(1)))
        .isGreaterThanOrEqualTo(ofSeconds(1));
  }

  @Scenario("limit.max-concurrent=1")
  default void anAbandonedStreamGivesUpItsSlot(Scene scene) {
    Reply begun = scene.unfinishedStream("one");
    scene.primary().script(begun.thenHang(), scene.answer());
    App.Running stream = scene.begin(scene.streamingChat());
    stream.readAsMuchAs(begun.text());

    stream.abandon();
    scene.app().collectGarbage();

    expect(scene.call(scene.chat())).is(scene.answer());
    // This leak is the app's own.
    scene.primary().close();
  }
}
