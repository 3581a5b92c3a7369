package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.harness.SharedApp;

/** The web client of Vert.x reads answers whole and cannot cancel, so the suite does not fit it. */
interface VertxWebScenarios extends SharedApp {
  @Scenario
  default void failuresAreRetried(Scene scene) {
    scene.primary().script(CHAT.error(503), Reply.reset(), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered", 3);
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  default void aCallFailsOverWhenThePrimaryRefusesConnections(Scene scene) {
    scene.spare().script(scene.answer());
    var call = scene.chat();
    scene.primary().close();

    expect(scene.call(call)).is(scene.answer()).outcome("fallback");
  }

  @Scenario
  default void aCutStreamFails(Scene scene) {
    scene.primary().script(scene.unfinishedStream("one"));

    expect(scene.call(scene.streamingChat())).failedWithIoError();
  }

  @Scenario
  default void theAppsOwnTimeoutIsNotRetried(Scene scene) {
    scene.primary().script(Reply.hang(), scene.answer());

    expect(scene.call(scene.chat().withTimeout(ofSeconds(2)))).failedWithIoError();
    scene.awaitDisconnect(1);
    assertThat(scene.primary().requests()).hasSize(1);
  }
}
