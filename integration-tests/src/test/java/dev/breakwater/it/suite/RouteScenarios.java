package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.util.List;

/** A route rewrites the request through the app's own client, and takes no secret along. */
interface RouteScenarios {
  @Scenario(route = "targets={primary}/*, {primary}/a-longer-name")
  default void aFallbackModelGetsTheSameRequestButForItsName(Scene scene) {
    scene.primary().scriptModel(MODEL, CHAT.error(503));
    Call call = scene.chat();

    expect(scene.call(call))
        .status(200)
        .outcome("fallback")
        .header("x-breakwater-target", scene.primaryName() + "/a-longer-name");

    assertThat(scene.primary().requests("a-longer-name"))
        .singleElement()
        .satisfies(
            sent -> {
              assertThat(sent.text()).isEqualTo(call.body().replace(MODEL, "a-longer-name"));
              assertThat(sent.headers()).containsAllEntriesOf(call.headers());
            });
  }

  @Scenario(route = "targets={primary}/*, {primary}/other")
  default void aModelInThePathIsRewrittenThere(Scene scene) {
    scene.primary().scriptModel(MODEL, Api.GEMINI.error(503));

    expect(scene.call(scene.inference(Api.GEMINI, MODEL, true))).status(200).outcome("fallback");
    assertThat(scene.primary().requests("other"))
        .extracting(Received::uri)
        .containsExactly(Api.GEMINI.uri("other", true));
  }

  @Scenario(route = "targets={primary}/*, {spare}/other")
  default void anotherProviderGetsItsOwnKeyAndNoneOfTheAppsSecrets(Scene scene) {
    scene.primary().script(CHAT.error(503));
    Call call = scene.chat();
    call = call.withUrl(call.url() + "?key=planted").header("cookie", "session=planted");
    for (String name :
        List.of("authorization", "x-api-key", "api-key", "x-goog-api-key", "x-own")) {
      call = call.header(name, "planted");
    }

    expect(scene.call(call))
        .status(200)
        .outcome("fallback")
        .header("x-breakwater-target", scene.spareName() + "/other");

    assertThat(scene.awaitRequest(1).headers()).containsAllEntriesOf(call.headers());
    assertThat(scene.spare().requests()).hasSize(1);
    Received sent = scene.spare().requests().get(0);
    assertThat(sent.uri() + sent.headers() + sent.text()).doesNotContain("planted");
    assertThat(sent.model()).isEqualTo("other");
    assertThat(sent.headers())
        .containsEntry("authorization", "Bearer " + Scene.SPARE_KEY)
        .containsEntry("host", scene.spare().authority());
    assertThat(scene.app().fork().stderr()).doesNotContain("planted", Scene.SPARE_KEY);
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  default void aStreamFailsOverWhenThePrimaryRefusesConnections(Scene scene) {
    Reply good = scene.stream("one", "two");
    scene.spare().script(good);
    Call call = scene.streamingChat();
    scene.primary().close();

    expect(scene.call(call)).is(good).outcome("fallback");
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  default void whenEveryTargetFailsTheAppGetsTheFirstOnesError(Scene scene) {
    Reply first = CHAT.error(503, "server_error", "From the primary");
    scene.primary().script(first);
    scene.spare().script(CHAT.error(500));

    expect(scene.call(scene.chat())).is(first).outcome("exhausted");
    assertThat(scene.spare().requests()).isNotEmpty();
  }

  @Scenario(route = {"targets={primary}/*", "last-resort=Back \"soon\""})
  default void theLastResortIsAWellFormedAnswer(Scene scene) {
    scene.primary().script(CHAT.error(503));

    Outcome plain = scene.call(scene.chat());
    Outcome streamed = scene.call(scene.streamingChat());

    expect(plain).status(200).outcome("last-resort");
    assertThat(plain.body()).startsWith("{").contains("\"content\":\"Back \\\"soon\\\"\"");
    expect(streamed).status(200).outcome("last-resort");
    assertThat(streamed.headers().get("content-type")).startsWith("text/event-stream");
    assertThat(streamed.body()).contains("Back \\\"soon\\\"").endsWith("data: [DONE]\n\n");
  }
}
