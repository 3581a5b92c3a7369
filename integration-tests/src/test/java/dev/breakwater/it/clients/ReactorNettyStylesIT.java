package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.harness.SharedApp;
import dev.breakwater.it.puppet.Call;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** The ways to address, send and receive with Reactor Netty that its suite does not use. */
@Tag("matrix")
class ReactorNettyStylesIT implements SharedApp {
  @Override
  public Client client() {
    return NettyClients.of("ReactorStylesDriver", NettyClients.REACTOR_NEWEST);
  }

  @Scenario
  void everyStyleIsRetriedWithTheSameBody(Scene scene) {
    for (String style :
        List.of(
            "responseContent",
            "responseConnection",
            "baseUrl",
            "hostAndPort",
            "deferred",
            "file")) {
      String body = CHAT.requestBody(style, "long ".repeat(40_000), false);
      scene.primary().scriptModel(style, CHAT.error(503), scene.answer());

      expect(scene.call(scene.chat().withBody(body).header("x-style", style)))
          .body(scene.answer().text());
      assertThat(scene.primary().requests(style))
          .extracting(Received::text)
          .containsExactly(body, body);
    }
    assertThat(scene.primary().requests("deferred"))
        .allSatisfy(sent -> assertThat(sent.headers()).containsEntry("x-late", "yes"));
  }

  @Scenario
  void aCallerThatWantsOnlyTheHeadGetsThatOfTheLastAttempt(Scene scene) {
    scene.primary().script(CHAT.error(503), scene.answer());

    expect(scene.call(scene.chat().header("x-style", "response"))).body("200 OK HTTP/1.1");
  }

  @Scenario
  void callsInARowAreAnsweredOnTheThreadOfTheirConnection(Scene scene) {
    scene.primary().script(scene.answer());

    for (int call = 0; call < 8; call++) {
      expect(scene.call(scene.chat().header("x-style", "threads"))).body("one");
    }
  }

  @Scenario
  void aFormIsResent(Scene scene) {
    scene.primary().script(CHAT.error(429), Reply.json(200, "{}"));

    expect(scene.call(scene.post("/v1/files", "").header("x-style", "form"))).body("{}");
    assertThat(scene.primary().requests())
        .extracting(Received::text)
        .containsExactly("a=b+c", "a=b+c");
  }

  @Scenario
  void aLateUriOfAnotherHostIsLeftAlone(Scene scene) {
    try (var other = MockProvider.start(scene.transport())) {
      other.script(CHAT.error(500), scene.answer());
      Call call = scene.chat().withUrl(other.url() + CHAT.uri(Scene.MODEL, false));

      expect(scene.call(call.header("x-style", "deferred"))).body(CHAT.error(500).text());
    }
  }

  @Scenario
  void aRedirectToAnotherOriginIsFollowedWithoutTheKey(Scene scene) {
    Call call = scene.chat().header("x-style", "redirect");
    String moved = scene.spare().url() + CHAT.uri(Scene.MODEL, false);
    scene.primary().script(Reply.status(307).header("location", moved).body(""));

    expect(scene.call(call)).body(call.url() + " " + moved);
    Received sent = scene.spare().requests().get(0);
    assertThat(sent.text()).isEqualTo(call.body());
    assertThat(sent.headers())
        .containsEntry("host", scene.spare().authority())
        .doesNotContainKey("authorization");
  }

  @Scenario(route = "targets={primary}/*, {spare}/*")
  void whatACallbackAddsStaysWithTheAppsProvider(Scene scene) {
    scene.primary().script(CHAT.error(503));
    scene.spare().script(scene.answer());

    expect(scene.call(scene.chat().header("x-style", "cookie"))).body(scene.answer().text());
    assertThat(scene.awaitRequest(1).headers())
        .containsEntry("cookie", "id=planted")
        .containsEntry("x-signature", "planted");
    assertThat(scene.spare().requests().get(0).headers().toString()).doesNotContain("planted");
  }
}
