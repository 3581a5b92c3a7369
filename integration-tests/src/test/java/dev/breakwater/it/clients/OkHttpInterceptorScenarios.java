package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Call.BodyKind;
import dev.breakwater.it.puppet.Outcome;
import java.io.InterruptedIOException;

/** The agent sits between the app's own interceptors, and within OkHttp's call timeout. */
interface OkHttpInterceptorScenarios {
  @Scenario(route = "targets={primary}/*, {spare}/other")
  default void theAppsInterceptorsNeverSeeAKeyFromTheSettings(Scene scene) {
    scene.primary().script(CHAT.error(503));

    Outcome outcome = scene.call(scene.chat().header("x-report", "yes"));

    expect(outcome).status(200).outcome("fallback");
    assertThat(scene.spare().requests().get(0).headers())
        .containsEntry("authorization", "Bearer " + Scene.SPARE_KEY);
    assertThat(outcome.headers().get("x-seen"))
        .contains("sending " + scene.spare().url(), Scene.APP_KEY)
        .doesNotContain(Scene.SPARE_KEY);
  }

  @Scenario
  default void aNetworkInterceptorsOwnFailureIsNotRetried(Scene scene) {
    Outcome outcome = scene.call(scene.chat().header("x-veto", "yes"));

    assertThat(outcome.failure().trace()).startsWith("java.io.IOException: Veto 1");
  }

  /** The hint would fit the whole timeout. */
  @Scenario
  default void aWaitMustFitWhatTheInterceptorsLeftOfTheCallTimeout(Scene scene) {
    Reply comeBack = CHAT.error(503).header("retry-after", "10");
    scene.primary().script(comeBack, scene.answer());

    expect(scene.call(scene.chat().header("x-spend", "2500").withTimeout(ofSeconds(12))))
        .is(comeBack);

    assertThat(scene.primary().requests()).hasSize(1);
  }

  /** The second answer would fit a timeout that began anew. */
  @Scenario
  default void aRetryGetsOnlyWhatIsLeftOfTheCallTimeout(Scene scene) {
    scene.primary().script(CHAT.error(503).after(ofSeconds(2)), scene.answer().after(ofSeconds(6)));

    expect(scene.call(scene.chat().withTimeout(ofSeconds(7))))
        .failedWith(InterruptedIOException.class);

    assertThat(scene.primary().requests()).hasSize(2);
  }

  /** OkHttp by itself resends after a 408, and would find this body used up. */
  @Scenario("limit.max-replay-body=64KiB")
  default void aBodyThatOutgrowsTheCapPassesTheInterceptorsOnceAndWhole(Scene scene) {
    String body = CHAT.requestBody(Scene.MODEL, "long ".repeat(40_000), false);
    scene.primary().script(CHAT.error(408), scene.answer());
    Call call = scene.chat().withBody(body).withBodyKind(BodyKind.UNKNOWN_LENGTH);

    Outcome outcome = scene.call(call.header("x-report", "yes"));

    expect(outcome).is(CHAT.error(408)).untouched();
    assertThat(outcome.headers().get("x-seen")).containsOnlyOnce("sending ");
    assertThat(scene.primary().requests()).extracting(Received::text).containsExactly(body);
  }
}
