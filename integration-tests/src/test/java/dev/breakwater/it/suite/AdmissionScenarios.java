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
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Outcome;
import java.util.List;

/** However a call ends, the adapter tells the breaker and the bulkhead, once. */
interface AdmissionScenarios {
  @Scenario({
    "retry.max-attempts=2",
    "breaker.failure-threshold=2",
    "breaker.open-duration=1m",
    "breaker.hold=0s"
  })
  default void anOpenBreakerAnswersWithoutSending(Scene scene) {
    scene.primary().scriptModel(MODEL, CHAT.error(503));
    expect(scene.call(scene.chat())).is(CHAT.error(503));

    Outcome refusal = scene.call(scene.chat());

    expect(refusal).refused(503, "circuit-open");
    assertThat(refusal.body()).contains(scene.primaryName() + "/" + MODEL, "breaker.");
    expect(scene.call(scene.streamingChat())).refused(503, "circuit-open");
    assertThat(scene.primary().requests()).hasSize(2);
    expect(scene.call(scene.chat("sibling"))).status(200).untouched();
  }

  @Scenario({
    "retry.max-attempts=1",
    "breaker.failure-threshold=1",
    "breaker.open-duration=100ms",
    "breaker.hold=1m"
  })
  default void aProbeThatIsCancelledOrRejectedMakesWayForTheNext(Scene scene) {
    scene.primary().script(CHAT.error(503), Reply.hang(), CHAT.error(400), scene.answer());
    expect(scene.call(scene.chat())).status(503);

    App.Running probe = scene.begin(scene.chat());
    scene.awaitRequest(2);
    probe.cancel();

    expect(scene.call(scene.chat())).is(CHAT.error(400));
    expect(scene.call(scene.chat())).is(scene.answer());
  }

  @Scenario({"breaker.failure-threshold=2", "breaker.open-duration=1m", "breaker.hold=0s"})
  default void cancelsAndImpatientTimeoutsAreNotTheProvidersFailures(Scene scene) {
    scene.primary().script(scene.answer().after(ofMillis(800)));
    expect(scene.call(scene.chat())).status(200);
    scene.primary().script(Reply.hang());

    for (int request = 2; request <= 4; request++) {
      App.Running call = scene.begin(scene.chat());
      scene.awaitRequest(request);
      call.cancel();
      scene.awaitDisconnect(request);
    }
    for (int i = 0; i < 3; i++) {
      expect(scene.call(scene.chat().withTimeout(ofMillis(100)))).failedWithIoError();
    }

    scene.primary().script(scene.answer());
    expect(scene.call(scene.chat())).is(scene.answer());
  }

  @Scenario({"limit.max-concurrent=1", "limit.max-waiting=0"})
  default void aStreamHoldsItsSlotUntilItIsClosed(Scene scene) {
    Reply begun = scene.unfinishedStream("one");
    scene.primary().script(begun.thenHang(), scene.answer());
    App.Running stream = scene.begin(scene.streamingChat());
    stream.readAsMuchAs(begun.text());

    expect(scene.call(scene.chat())).outcome("queue-full");
    assertThat(scene.primary().requests()).hasSize(1);

    stream.close();
    expectFreeSlot(scene);
  }

  @Scenario({"limit.max-concurrent=1", "limit.max-waiting=0"})
  default void everyOtherEndOfAStreamFreesItsSlot(Scene scene) {
    Reply begun = scene.unfinishedStream("one");
    for (Reply ending :
        List.of(scene.stream("one"), begun, begun.pause(ofMillis(50)).thenReset())) {
      scene.primary().script(ending);
      scene.call(scene.streamingChat());
      expectFreeSlot(scene);
    }

    scene.primary().script(begun.thenHang());
    App.Running stream = scene.begin(scene.streamingChat());
    stream.readAsMuchAs(begun.text());
    stream.cancel();
    stream.close();
    expectFreeSlot(scene);
  }

  /** Gives up before the agent would reclaim the slot as abandoned. */
  private static void expectFreeSlot(Scene scene) {
    scene.primary().script(scene.answer());
    await("a free slot")
        .atMost(ofSeconds(8))
        .untilAsserted(() -> expect(scene.call(scene.chat())).is(scene.answer()));
  }
}
