package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;

/** The agent's own clocks abort an attempt without ending the app's call. */
interface TimeoutScenarios {
  @Scenario("timeout.attempt=2s")
  default void anAttemptThatGetsNoAnswerIsAbortedAndRetried(Scene scene) {
    scene.primary().script(Reply.hang(), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered");
    scene.awaitDisconnect(1);
  }

  @Scenario("timeout.attempt=2s")
  default void anAttemptThatStallsInItsBodyIsAbortedAndRetried(Scene scene) {
    Reply stalled = Reply.status(200).header("content-type", "application/json").piece("{\"id\":");
    scene.primary().script(stalled.thenHang(), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered");
    scene.awaitDisconnect(1);
  }

  @Scenario({"timeout.attempt=1s", "retry.max-attempts=1"})
  default void aTimeoutWithNoRetryLeftFailsInTheClientsOwnWay(Scene scene) {
    scene.primary().script(Reply.hang());

    expect(scene.call(scene.chat())).failedWithIoError();
  }

  @Scenario("timeout.first-token=2s")
  default void keepAlivesDoNotStopTheFirstTokenClock(Scene scene) {
    Reply good = scene.stream("one");
    scene.primary().script(scene.unfinishedStream().thenRepeat(": ping\n\n", ofMillis(200)), good);

    expect(scene.call(scene.streamingChat())).is(good).outcome("recovered");
    scene.awaitDisconnect(1);
  }

  @Scenario({"timeout.attempt=2s", "timeout.first-token=2s"})
  default void theFirstTokenStopsBothClocks(Scene scene) {
    Reply slow =
        scene.unfinishedStream("one").pause(ofMillis(2500)).piece(CHAT.ending(MODEL, "one"));
    scene.primary().script(slow);

    expect(scene.call(scene.streamingChat())).is(slow);
  }

  @Scenario("timeout.stream-idle=1s")
  default void aStreamThatGoesSilentFailsTheRead(Scene scene) {
    Reply begun = scene.unfinishedStream("one");
    scene.primary().script(begun.thenHang());

    expect(scene.call(scene.streamingChat())).body(begun.text()).failedWithIoError();
    scene.awaitDisconnect(1);
    assertThat(scene.primary().requests()).hasSize(1);
  }

  @Scenario("timeout.stream-idle=1s")
  default void keepAlivesDoNotStopTheIdleClock(Scene scene) {
    scene.primary().script(scene.unfinishedStream("one").thenRepeat(": ping\n\n", ofMillis(200)));

    expect(scene.call(scene.streamingChat())).failedWithIoError();
    scene.awaitDisconnect(1);
  }
}
