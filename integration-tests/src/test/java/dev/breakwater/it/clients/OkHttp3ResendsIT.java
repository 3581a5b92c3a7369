package dev.breakwater.it.clients;

import static dev.breakwater.it.harness.Expect.expect;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class OkHttp3ResendsIT extends ClientSuite implements OkHttpResendScenarios {
  @Override
  public String library() {
    return Clients.OKHTTP_3;
  }

  /** OkHttp 3 follows a 307 only without a body. */
  @Override
  @Scenario
  public void aRedirectIsStillFollowedWithTheBody(Scene scene) {
    Reply moved = Reply.status(307).header("location", "/moved").body("");
    scene.primary().script(Api.CHAT.error(503), moved, scene.answer());

    expect(scene.call(Call.get(scene.primary().url() + "/v1/models"))).is(scene.answer());
  }
}
