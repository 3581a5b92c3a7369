package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Client.Feature;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.util.concurrent.CancellationException;

/** The app's cancel, interrupt or deadline ends every attempt and every wait. */
interface CancelScenarios {
  /** Longer than a test's patience, so a wait that is not woken fails the test. */
  Reply LONG_WAIT = CHAT.error(503).header("retry-after", "50");

  @Scenario
  default void cancelAbortsTheAttemptInFlight(Scene scene) {
    scene.primary().script(Reply.hang());
    App.Running call = scene.begin(scene.chat());
    scene.awaitRequest(1);

    call.cancel();

    expectCancelled(call);
    scene.awaitDisconnect(1);
    expectNoRequestAfter(1, scene);
  }

  @Scenario({"breaker.failure-threshold=2", "breaker.open-duration=1m", "breaker.hold=0s"})
  default void cancelAbortsARetryThatIsHeldBeforeItsFirstToken(Scene scene) {
    scene.primary().script(CHAT.error(503), scene.unfinishedStream().thenHang());
    App.Running call = scene.begin(scene.streamingChat());
    scene.awaitRequest(2);
    expectNoRequestAfter(2, scene);

    call.cancel();

    scene.awaitDisconnect(2);
    expectCancelled(call);
    expectNoRequestAfter(2, scene);
    // The connection that the cancel broke is not a second failure.
    scene.primary().script(scene.answer());
    expect(scene.call(scene.chat())).is(scene.answer());
  }

  @Scenario
  default void cancelWakesABackoff(Scene scene) {
    App.Running call = beginLongWait(scene);

    call.cancel();

    expectCancelled(call);
  }

  @Scenario({
    "retry.max-attempts=100",
    "retry.base-delay=200ms",
    "retry.multiplier=1",
    "retry.jitter=none"
  })
  default void noRetryFollowsACancel(Scene scene) {
    scene.primary().script(CHAT.error(500));
    App.Running call = scene.begin(scene.chat());
    scene.awaitRequest(2);

    call.cancel();

    expectCancelled(call);
    // One request may have been on its way already.
    expectNoRequestAfter(scene.primary().requestCount() + 1, scene);
  }

  @Scenario(needs = Feature.BLOCKING)
  default void interruptWakesABackoff(Scene scene) {
    App.Running call = beginLongWait(scene);

    call.interrupt();

    expect(call.readAll()).failedWith(InterruptedException.class, IOException.class);
  }

  @Scenario(value = "limit.requests-per-minute=1.2", needs = Feature.BLOCKING)
  default void interruptWakesACallThatWaitsForItsTurn(Scene scene) {
    expect(scene.call(scene.chat())).status(200);
    App.Running call = scene.begin(scene.chat());
    expectNoRequestAfter(1, scene);

    call.interrupt();

    expect(call.readAll()).failedWith(InterruptedException.class, IOException.class);
  }

  @Scenario(needs = Feature.INTERRUPTIBLE_IO)
  default void interruptAbortsARead(Scene scene) {
    Reply begun = Reply.status(200).header("content-type", "application/json").piece("{\"id\":");
    scene.primary().script(begun.thenHang());
    App.Running call = scene.begin(scene.chat());
    scene.awaitRequest(1);
    expectNoRequestAfter(1, scene);

    call.interrupt();

    expect(call.readAll()).failedWith(InterruptedException.class, IOException.class);
    scene.awaitDisconnect(1);
    expectNoRequestAfter(1, scene);
  }

  @Scenario
  default void closingOrCancellingAnEndlessStreamReachesTheProvider(Scene scene) {
    Reply begun = scene.unfinishedStream("one");
    scene.primary().script(begun.thenRepeat(CHAT.delta(MODEL, "more"), ofMillis(50)));
    App.Running closed = scene.begin(scene.streamingChat());
    expect(closed.readAsMuchAs(begun.text())).status(200);
    App.Running cancelled = scene.begin(scene.streamingChat());
    expect(cancelled.readAsMuchAs(begun.text())).status(200);

    closed.close();
    cancelled.cancel();

    scene.awaitDisconnect(1);
    scene.awaitDisconnect(2);
    cancelled.close();
  }

  @Scenario
  default void theAppsOwnTimeoutIsNotRetried(Scene scene) {
    scene.primary().script(Reply.hang(), scene.answer());

    expect(scene.call(scene.chat().withTimeout(ofSeconds(2)))).failedWithIoError();
    assertThat(scene.primary().requests()).hasSize(1);
  }

  @Scenario(needs = Feature.CALL_DEADLINE)
  default void aWaitPastTheAppsDeadlineIsNotBegun(Scene scene) {
    scene.primary().script(LONG_WAIT, scene.answer());

    expect(scene.call(scene.chat().withTimeout(ofSeconds(20)))).is(LONG_WAIT);
    assertThat(scene.primary().requests()).hasSize(1);
  }

  @Scenario(needs = Feature.CALL_DEADLINE)
  default void theAppsDeadlineSpansAllAttempts(Scene scene) {
    // Each attempt fits the timeout; together they do not.
    scene
        .primary()
        .script(CHAT.error(503).after(ofMillis(800)), scene.answer().after(ofMillis(1600)));

    Outcome outcome = scene.call(scene.chat().withTimeout(ofSeconds(2)));

    assertThat(outcome.summary()).isNotEqualTo("200");
  }

  private static App.Running beginLongWait(Scene scene) {
    scene.primary().script(LONG_WAIT);
    App.Running call = scene.begin(scene.chat());
    scene.awaitRequest(1);
    expectNoRequestAfter(1, scene);
    return call;
  }

  /** Clients differ in which of these a cancelled call throws. */
  private static void expectCancelled(App.Running call) {
    expect(call.readAll())
        .failedWith(CancellationException.class, InterruptedException.class, IOException.class);
  }

  private static void expectNoRequestAfter(long count, Scene scene) {
    await("no more than " + count + " requests")
        .during(ofMillis(700))
        .until(() -> scene.primary().requestCount() <= count);
  }
}
