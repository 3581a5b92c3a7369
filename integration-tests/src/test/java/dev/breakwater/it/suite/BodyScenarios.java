package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Call.BodyKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Request bodies are replayed where that is safe; response bodies are judged and let go of. */
interface BodyScenarios {
  @Scenario
  default void aCallThatCreatesStateIsNeverResentAfterAReset(Scene scene) {
    for (String path : List.of("/v1/files", "/v1/batches")) {
      scene.primary().scriptPath(path, Reply.reset(), Reply.json(200, "{}"));

      expect(scene.call(scene.post(path, "{\"purpose\":\"batch\"}"))).failedWithIoError();
    }
    assertThat(scene.primary().requests()).hasSize(2);
  }

  @Scenario
  default void norIsItResentWhenTheRetryOfIts429IsReset(Scene scene) {
    scene.primary().script(CHAT.error(429), Reply.reset(), Reply.json(200, "{}"));

    expect(scene.call(scene.post("/v1/batches", "{}"))).failedWithIoError();
    assertThat(scene.primary().requests()).hasSize(2);
  }

  @Scenario
  default void aCallThatCreatesStateIsResentAfterA429ButNotAfterA500(Scene scene) {
    scene.primary().script(CHAT.error(429), CHAT.error(500), Reply.json(200, "{}"));
    Call upload = scene.post("/v1/files", "the file").withBodyKind(BodyKind.ONE_SHOT);

    expect(scene.call(upload)).is(CHAT.error(500));
    assertThat(scene.primary().requests())
        .extracting(Received::text)
        .containsExactly("the file", "the file");
  }

  @Scenario
  default void aBodyThatCanBeReadOnlyOnceIsReplayed(Scene scene) {
    for (BodyKind kind : List.of(BodyKind.ONE_SHOT, BodyKind.UNKNOWN_LENGTH)) {
      String body = CHAT.requestBody(kind.name(), "long ".repeat(40_000), false);
      scene.primary().scriptModel(kind.name(), CHAT.error(500), scene.answer());

      expect(scene.call(scene.chat().withBody(body).withBodyKind(kind))).is(scene.answer());
      assertThat(scene.primary().requests(kind.name()))
          .extracting(Received::text)
          .containsExactly(body, body);
    }
  }

  @Scenario("limit.max-replay-body=64KiB")
  default void aBodyOverTheCapIsSentOnceAndWhole(Scene scene) {
    for (BodyKind kind : BodyKind.values()) {
      String body = CHAT.requestBody(kind.name(), "long ".repeat(40_000), false);
      scene.primary().scriptModel(kind.name(), CHAT.error(500), scene.answer());

      expect(scene.call(scene.chat().withBody(body).withBodyKind(kind))).is(CHAT.error(500));
      assertThat(scene.primary().requests(kind.name()))
          .extracting(Received::text)
          .containsExactly(body);
    }
  }

  @Scenario("retry.base-delay=1ms")
  default void discardedResponsesGiveTheirConnectionsBack(Scene scene) {
    // Java 17 leaks HTTP/2 connections that it opens at the same time.
    expect(scene.call(scene.chat())).status(200);
    Set<String> seen = ConcurrentHashMap.newKeySet();
    scene.primary().behave(sent -> seen.add(sent.text()) ? CHAT.error(500) : scene.answer());
    Call numbered = scene.chat().withBody(CHAT.requestBody(MODEL, "Number {n}", false));

    assertThat(scene.app().bulk(numbered, 100, 4)).isEqualTo(Map.of("200", 100));
    assertThat(scene.primary().requestCount()).isEqualTo(201);
    // Some clients open a spare connection when a call starts just before another ends.
    assertThat(scene.primary().connectionCount()).isLessThanOrEqualTo(20);
  }

  @Scenario
  default void anErrorBodyWithNoEndIsDropped(Scene scene) {
    Reply endless = Reply.status(503).thenRepeat("x".repeat(16_384), ofMillis(2));
    scene.primary().script(endless, scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer());
    scene.awaitDisconnect(1);
  }

  @Scenario
  default void aLongErrorBodyReachesTheAppWhole(Scene scene) {
    Reply error = CHAT.error(400, "invalid_request_error", "why ".repeat(200_000));
    scene.primary().script(error);

    expect(scene.call(scene.chat())).is(error);
  }

  @Scenario
  default void a200WhoseBodyIsAnErrorIsRetried(Scene scene) {
    scene.primary().script(Reply.json(200, CHAT.error(503).text()), scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered", 2);
  }

  @Scenario
  default void a200ThatIsCutShortIsRetried(Scene scene) {
    Reply half =
        Reply.status(200)
            .header("content-type", "application/json")
            .piece(scene.answer().text().substring(0, 60));
    scene.primary().script(half.header("content-length", "500").thenDrop(), half, scene.answer());

    expect(scene.call(scene.chat())).is(scene.answer()).outcome("recovered", 3);
  }
}
