package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.suite.ClientSuite;

/** Adds what only Vert.x does, such as following a redirect through the hook again. */
abstract class VertxSuite extends ClientSuite {
  @Scenario
  void aRedirectFromAnotherHostIsFollowedAndGuarded(Scene scene) {
    try (var other = MockProvider.start(scene.transport())) {
      other.script(redirectTo(scene.primary(), 307));
      scene.primary().script(CHAT.error(503), redirectTo(scene.spare(), 307));
      scene.spare().script(CHAT.error(503), scene.answer());

      expect(scene.call(Call.get(other.url() + "/v1/models"))).is(scene.answer());
    }
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  void anotherProviderCannotRedirectTheAppsKey(Scene scene) {
    scene.primary().script(CHAT.error(503));
    scene.spare().script(redirectTo(scene.spare(), 303), scene.answer());

    scene.call(scene.chat());

    assertThat(scene.spare().requests())
        .isNotEmpty()
        .noneMatch(sent -> sent.headers().toString().contains(Scene.APP_KEY));
  }

  @Scenario
  void aVirtualHostIsKeptOnEveryAttempt(Scene scene) {
    scene.primary().script(CHAT.error(503), scene.answer());

    expect(scene.call(scene.chat().header("x-virtual-host", "localhost:81"))).is(scene.answer());
    assertThat(scene.primary().requests())
        .extracting(sent -> sent.headers().get("host"))
        .containsExactly("localhost:81", "localhost:81");
  }

  @Scenario
  void anAppThatWaitsForLeaveToSendItsBodyGetsIt(Scene scene) {
    scene.primary().script(CHAT.error(503), scene.answer());
    Call call = scene.chat().header("expect", "100-continue");

    expect(scene.call(call)).is(scene.answer()).outcome("recovered", 2);
    assertThat(scene.awaitRequest(2).text()).isEqualTo(call.body());
  }

  private static Reply redirectTo(MockProvider mock, int status) {
    return Reply.status(status).header("location", mock.url() + "/v1/moved").body("");
  }
}
