package dev.breakwater.it.sdks;

import static dev.breakwater.it.puppet.ClientSecrets.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;

/** The SDK accepts what a spare answers, and what the agent answers as a last resort. */
interface RoutedScenarios extends SdkUnderTest {
  @Scenario(route = "targets={primary}/*, {spare}/other")
  default void aPlainCallFailsOverWithoutTheAppsKey(Scene scene) {
    expectFailover(scene, prompt(scene));
  }

  @Scenario(route = "targets={primary}/*, {spare}/other")
  default void aStreamFailsOverWithoutTheAppsKey(Scene scene) {
    expectFailover(scene, prompt(scene).asStream());
  }

  @Scenario(route = {"targets={primary}/*", "last-resort=Back \"soon\", très vite"})
  default void theLastResortIsAcceptedPlainAndStreamed(Scene scene) {
    scene.primary().script(error(503));

    expectText(scene.call(prompt(scene)), "Back \"soon\", très vite");
    expectText(scene.call(prompt(scene).asStream()), "Back \"soon\", très vite");
  }

  private void expectFailover(Scene scene, Call call) {
    scene.primary().script(error(503));
    scene.spare().behave(request -> api().answer(request, "From the", " spare"));

    expectText(scene.call(call), "From the spare");

    assertThat(everythingIn(scene.awaitRequest(1))).contains(SECRET);
    assertThat(scene.spare().requests()).hasSize(1);
    Received moved = scene.spare().requests().get(0);
    assertThat(moved.model()).isEqualTo("other");
    assertThat(everythingIn(moved)).contains(Scene.SPARE_KEY, call.body()).doesNotContain(SECRET);
  }

  private static String everythingIn(Received request) {
    return request.uri() + request.headers() + request.text();
  }
}
