package dev.breakwater.it.sdks;

import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.sdks.Habits.RESET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.util.ArrayList;
import java.util.Collections;

/** Calls that wait for the whole answer. The agent has three attempts unless a test says more. */
interface PlainScenarios extends SdkUnderTest {
  int ATTEMPTS = 3;

  /** No SDK makes more than eleven attempts by itself. */
  @Scenario({"retry.max-attempts=12", "retry.max-delay=50ms", "breaker.failure-threshold=20"})
  default void itOutlastsMoreFailuresThanTheSdkWould(Scene scene) {
    var replies = new ArrayList<>(Collections.nCopies(9, error(503)));
    Collections.addAll(replies, Reply.reset(), error(500), answer());
    scene.primary().script(replies.toArray(Reply[]::new));

    expectText(scene.call(prompt(scene)), TEXT);

    assertThat(scene.primary().requests()).hasSize(12);
    expectSdkTries(scene, 1);
  }

  @Scenario
  default void errorsDoNotMultiply(Scene scene) {
    expectFailure(scene, error(503), ATTEMPTS);
  }

  @Scenario
  default void resetsDoNotMultiply(Scene scene) {
    expectFailure(scene, Reply.reset(), ATTEMPTS);
  }

  @Scenario
  default void aRejectedKeyIsTheSdksUsualException(Scene scene) {
    expectFailure(scene, error(401), 1);
  }

  @Scenario
  default void aBadRequestIsTheSdksUsualException(Scene scene) {
    expectFailure(scene, error(400), 1);
  }

  @Scenario
  default void spentQuotaIsTheSdksUsualException(Scene scene) {
    expectFailure(scene, spentQuota(), 1);
  }

  @Scenario({"breaker.failure-threshold=1", "breaker.open-duration=1m", "breaker.hold=100ms"})
  default void anOpenBreakerReachesTheAppWithoutALongLoop(Scene scene) {
    scene.primary().script(error(503));
    // The first call's retry waits out the hold.
    assertThat(scene.call(prompt(scene)).failure()).isNotNull();
    long earlier = sdkTries(scene);

    Outcome refused = scene.call(prompt(scene));

    int repeats = repeatsOfARefusal();
    report("an open breaker: %d ms, %d repeats".formatted(refused.elapsed().toMillis(), repeats));
    expectException(refused, exceptionForARefusal());
    assertThat(refused.failure().trace()).contains("its circuit breaker is open");
    assertThat(scene.primary().requests()).hasSize(1);
    expectSdkTries(scene, earlier + 1 + repeats);
  }

  @Scenario
  default void aNewCallersIdenticalPromptIsServedAfterASpentCall(Scene scene) {
    Reply failure = error(habits().repeatsAfter(429) == 0 ? 429 : 529);
    scene.primary().script(failure);
    Call call = prompt(scene);
    assertThat(scene.call(call).failure()).isNotNull();
    assertThat(scene.primary().requests()).hasSizeGreaterThanOrEqualTo(ATTEMPTS);
    scene.primary().script(answer());

    expectText(scene.call(call), TEXT);
  }

  default String exceptionForARefusal() {
    return exceptionFor(refusalStatus());
  }

  /** Only an SDK that is through with them within two seconds may make any. */
  default int repeatsOfARefusal() {
    return 0;
  }

  /** The provider fails for good, unless the SDK's loop is too slow to watch to its end. */
  private void expectFailure(Scene scene, Reply failure, int attempts) {
    int status = failure.statusCode();
    int extra = habits().extraRequestsAfter(status);
    if (extra > repeatsToWatch()) {
      expectOneRequestForEachRepeat(scene, failure, attempts);
      return;
    }
    scene.primary().script(failure);
    App.Running call = scene.begin(prompt(scene));
    for (int request = 1; request <= attempts + extra; request++) {
      scene.awaitRequest(request);
    }
    Outcome outcome = call.readAll();

    long requests = scene.primary().requestCount();
    String cause = status == RESET ? "resets" : "status " + status;
    report("%s: %d requests, %d ms".formatted(cause, requests, outcome.elapsed().toMillis()));
    expectException(outcome, exceptionFor(status));
    assertThat(requests).isEqualTo(attempts + extra);
  }

  private void expectOneRequestForEachRepeat(Scene scene, Reply failure, int attempts) {
    int requests = attempts + repeatsToWatch();
    var replies = new ArrayList<>(Collections.nCopies(requests - 1, failure));
    replies.add(answer());
    scene.primary().script(replies.toArray(Reply[]::new));

    expectText(scene.call(prompt(scene)), TEXT);

    assertThat(scene.primary().requests()).hasSize(requests);
    expectSdkTries(scene, 1 + repeatsToWatch());
  }

  private void expectException(Outcome outcome, String simpleName) {
    assertThat(outcome.summary()).as("%s", outcome).matches(".*[.$]" + simpleName);
  }

  private void expectSdkTries(Scene scene, long tries) {
    await("the SDK's tries to be counted")
        .untilAsserted(() -> assertThat(sdkTries(scene)).isEqualTo(tries));
  }
}
