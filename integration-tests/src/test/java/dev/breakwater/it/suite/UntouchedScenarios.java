package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;

/** Where there is nothing to save, the agent changes nothing. */
interface UntouchedScenarios {
  @Scenario
  default void aCallThatSucceedsAtOnceIsUntouched(Scene scene) {
    Reply answer = scene.answer().header("x-request-id", "req-1");
    scene.primary().script(answer);
    Call call = scene.chat().header("x-trace", "abc");

    expect(scene.call(call)).is(answer).header("x-request-id", "req-1").untouched();

    assertThat(scene.primary().requests()).hasSize(1);
    Received sent = scene.awaitRequest(1);
    assertThat(sent.text()).isEqualTo(call.body());
    assertThat(sent.headers()).containsAllEntriesOf(call.headers());
    assertThat(sent.headers().keySet()).noneMatch(name -> name.contains("breakwater"));
    assertThat(sent.http2()).isEqualTo(scene.transport() == Transport.TLS_HTTP2);
  }

  @Scenario
  default void aHostThatIsNotGuardedIsLeftAlone(Scene scene) {
    try (var other = MockProvider.start(scene.transport())) {
      other.script(CHAT.error(500), scene.answer());
      Call call = scene.chat().withUrl(other.url() + CHAT.uri(MODEL, false));

      expect(scene.call(call)).is(CHAT.error(500)).untouched();
      assertThat(other.requests()).hasSize(1);
    }
  }

  @Scenario
  default void aLargeAnswerArrivesWhole(Scene scene) {
    Reply answer = CHAT.answer(MODEL, "0123456789".repeat(300_000));
    scene.primary().script(answer);

    expect(scene.call(scene.chat())).is(answer).untouched();
  }

  @Scenario
  default void aResponseWithNoBodyArrives(Scene scene) {
    Reply empty = Reply.status(204).body("");
    scene.primary().script(empty);

    expect(scene.call(Call.get(scene.primary().url() + "/v1/files/1"))).is(empty).untouched();
  }

  @Scenario
  default void goodAnswersAndStreamsOfEveryApiPassByteForByte(Scene scene) {
    for (Api api : Api.values()) {
      String model = api.name();
      Reply answer = api.answer(model, "Grüße");
      Reply stream = api.stream(model, "Grü", "ße");
      scene.primary().scriptModel(model, answer, stream);

      expect(scene.call(scene.inference(api, model, false))).is(answer).untouched();
      expect(scene.call(scene.inference(api, model, true))).is(stream).untouched();
    }
  }

  @Scenario
  default void aStreamOfAnUnknownShapePasses(Scene scene) {
    Reply unknown =
        Reply.status(200).header("content-type", "text/event-stream").piece("data: {\"x\":1}\n\n");
    scene.primary().script(unknown);

    expect(scene.call(scene.streamingChat())).is(unknown).untouched();
  }
}
