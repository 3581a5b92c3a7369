package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.ClientSecrets;
import java.util.Base64;

/**
 * For a client that by itself resends, follows redirects, keeps cookies and answers challenges with
 * the {@link ClientSecrets}. Only its resending gives way to the agent.
 */
public interface ClientHabitScenarios {
  String BASIC =
      Base64.getEncoder()
          .encodeToString((ClientSecrets.USER + ":" + ClientSecrets.SECRET).getBytes(UTF_8));
  Reply CHALLENGE = CHAT.error(401).header("www-authenticate", "Basic realm=\"mock\"");

  @Scenario
  default void theClientsOwnResendsDoNotMultiplyACallWithNoBody(Scene scene) {
    scene.primary().script(Reply.reset(), CHAT.error(503));

    expect(scene.call(Call.get(scene.primary().url() + "/v1/models"))).outcome("exhausted", 3);

    assertThat(scene.primary().requests()).hasSize(3);
  }

  @Scenario
  default void aRedirectIsStillFollowedWithTheBody(Scene scene) {
    scene.primary().script(CHAT.error(503), redirectTo(scene.primary()), scene.answer());
    Call call = scene.chat();

    expect(scene.call(call)).is(scene.answer()).outcome("recovered", 2);

    assertThat(scene.awaitRequest(3).path()).isEqualTo("/moved");
    assertThat(scene.awaitRequest(3).text()).isEqualTo(call.body());
  }

  @Scenario
  default void aChallengeIsStillAnswered(Scene scene) {
    scene.primary().script(CHAT.error(503), CHALLENGE, scene.answer());
    Call call = Call.post(scene.primary().url() + CHAT.uri(MODEL, false), scene.chat().body());

    expect(scene.call(call)).is(scene.answer()).outcome("recovered", 2);

    assertThat(scene.awaitRequest(3).headers()).containsEntry("authorization", "Basic " + BASIC);
    assertThat(scene.awaitRequest(3).text()).isEqualTo(call.body());
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  default void whatTheClientAddsNeverReachesAnotherProvider(Scene scene) {
    // Cookies go by host and path, not by port: the spare would get this one, and no chat call.
    String path = Api.RESPONSES.uri(MODEL, false);
    String cookie = "session=" + ClientSecrets.SECRET;
    Reply withCookie =
        Api.RESPONSES.answer(MODEL, "Hi").header("set-cookie", cookie + "; Path=" + path);
    scene.primary().script(withCookie, CHAT.error(503));
    scene.spare().script(CHALLENGE);
    expect(scene.call(scene.inference(Api.RESPONSES, MODEL, false))).status(200);

    scene.call(scene.inference(Api.RESPONSES, MODEL, false));

    assertThat(scene.awaitRequest(2).headers().get("cookie")).contains(cookie);
    assertThat(scene.spare().requests())
        .isNotEmpty()
        .extracting(sent -> sent.headers().toString())
        .allSatisfy(headers -> assertThat(headers).doesNotContain(ClientSecrets.SECRET, BASIC));
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  default void aKeyFromTheSettingsFollowsNoRedirectToAnotherOrigin(Scene scene) {
    try (var third = MockProvider.start(scene.transport())) {
      scene.primary().script(CHAT.error(503));
      scene.spare().script(redirectTo(third));
      third.script(scene.answer());

      scene.call(scene.chat());

      assertThat(scene.spare().requests()).isNotEmpty();
      assertThat(third.requests())
          .extracting(Received::headers)
          .noneMatch(headers -> headers.toString().contains(Scene.SPARE_KEY));
    }
  }

  private static Reply redirectTo(MockProvider mock) {
    return Reply.status(307).header("location", mock.url() + "/moved").body("");
  }
}
