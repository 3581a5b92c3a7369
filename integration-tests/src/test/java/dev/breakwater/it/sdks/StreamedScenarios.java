package dev.breakwater.it.sdks;

import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A stream is saved until its first token, and after that the app hears of every failure. */
interface StreamedScenarios extends SdkUnderTest {
  @Scenario
  default void anErrorEventBeforeTheFirstTokenIsHidden(Scene scene) {
    expectHidden(scene, preamble().piece(api().errorEvent()));
  }

  @Scenario
  default void aResetBeforeTheFirstTokenIsHidden(Scene scene) {
    expectHidden(scene, preamble().thenReset());
  }

  @Scenario("timeout.first-token=2s")
  default void aStallBeforeTheFirstTokenIsHidden(Scene scene) {
    scene.primary().script(preamble().thenHang(), api().stream(MODEL, "one", "two"));

    expectText(scene.call(prompt(scene).asStream()), "onetwo");

    scene.awaitDisconnect(1);
  }

  @Scenario
  default void aStreamsErrorsDoNotMultiply(Scene scene) {
    // No SDK whose loop is slow repeats a stream after this status.
    scene.primary().script(error(529));

    Outcome outcome = scene.call(prompt(scene).asStream());

    assertThat(outcome.failure()).as("%s", outcome).isNotNull();
    assertThat(scene.primary().requests()).hasSize(PlainScenarios.ATTEMPTS);
  }

  @Scenario
  default void aCleanCutAfterOutputFailsTheRead(Scene scene) {
    expectFailedRead(scene, begun -> begun);
  }

  @Scenario
  default void aResetAfterOutputFailsTheRead(Scene scene) {
    expectFailedRead(scene, Reply::thenReset);
  }

  @Scenario
  default void anErrorEventAfterOutputFailsTheRead(Scene scene) {
    expectFailedRead(scene, begun -> begun.piece(api().errorEvent()));
  }

  private Reply preamble() {
    return api().unfinishedStream(MODEL).pause(ofMillis(20));
  }

  private void expectHidden(Scene scene, Reply failure) {
    scene.primary().script(failure, failure, api().stream(MODEL, "one", "two"));

    expectText(scene.call(prompt(scene).asStream()), "onetwo");

    assertThat(scene.primary().requests()).hasSize(3);
  }

  private void expectFailedRead(Scene scene, UnaryOperator<Reply> ending) {
    var seen = new CompletableFuture<Void>();
    // Spring AI holds each chunk back until the next one has come.
    Reply begun = api().unfinishedStream(MODEL, "one", "two").gate(seen);
    scene.primary().script(ending.apply(begun), api().stream(MODEL, "again"));
    App.Running call = scene.begin(prompt(scene).asStream());
    expect(call.readAsMuchAs("one")).status(200);
    seen.complete(null);

    Outcome outcome = call.readAll();

    assertThat(outcome.failure()).as("%s", outcome).isNotNull();
    assertThat(outcome.body()).isIn("one", "onetwo");
    assertThat(scene.primary().requests()).hasSize(1);
  }
}
