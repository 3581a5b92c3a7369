package dev.breakwater.it.suite;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Failures before the first token are hidden. After it nothing is replayed, and a cut shows. */
interface StreamScenarios {
  @Scenario
  default void aStreamIsRetriedAfterAnErrorStatusOrAResetInItsPreamble(Scene scene) {
    Reply good = scene.stream("one", "two");
    scene.primary().script(CHAT.error(503), scene.unfinishedStream().thenReset(), good);

    expect(scene.call(scene.streamingChat())).is(good).outcome("recovered", 3);
  }

  @Scenario
  default void anErrorEventBeforeTheFirstTokenIsHidden(Scene scene) {
    for (Api api : Api.values()) {
      String model = api.name();
      Reply failed = api.unfinishedStream(model).pause(ofMillis(20)).piece(api.errorEvent());
      Reply good = api.stream(model, "one", "two");
      scene.primary().scriptModel(model, failed, good);

      expect(scene.call(scene.inference(api, model, true))).is(good).outcome("recovered", 2);
    }
  }

  @Scenario("retry.max-attempts=2")
  default void theLastErrorEventReachesTheApp(Scene scene) {
    Reply failed = scene.unfinishedStream().piece(CHAT.errorEvent());
    scene.primary().script(failed);

    expect(scene.call(scene.streamingChat())).body(failed.text()).outcome("exhausted", 2);
  }

  @Scenario
  default void aResetAfterOutputFailsTheReadAndIsNotReplayed(Scene scene) {
    String toolCall =
        """
        data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_1",\
        "function":{"name":"refund","arguments":"{\\"order"}}]}}]}

        """;
    for (Reply begun :
        List.of(scene.unfinishedStream("a", "b", "c"), scene.unfinishedStream().piece(toolCall))) {
      var seen = new CompletableFuture<Void>();
      scene.primary().script(begun.gate(seen).thenReset(), scene.stream("again"));
      App.Running call = scene.begin(scene.streamingChat());
      call.readAsMuchAs(begun.text());

      seen.complete(null);

      expect(call.readAll()).body(begun.text()).failedWithIoError();
    }
    assertThat(scene.primary().requests()).hasSize(2);
  }

  @Scenario
  default void aStreamThatEndsWithoutItsEndMarkerFailsTheRead(Scene scene) {
    for (Api api : Api.values()) {
      String model = api.name();
      var seen = new CompletableFuture<Void>();
      Reply cut = api.unfinishedStream(model, "one", "two");
      scene.primary().scriptModel(model, cut.gate(seen), api.stream(model, "again"));
      App.Running call = scene.begin(scene.inference(api, model, true));
      call.readAsMuchAs(cut.text());

      seen.complete(null);

      expect(call.readAll()).body(cut.text()).failedWithIoError();
      assertThat(scene.primary().requests(model)).hasSize(1);
    }
  }

  @Scenario
  default void eachEventIsPassedOnAsItArrives(Scene scene) {
    expectLockstep(scene, scene.streamingChat(), scene.unfinishedStream());
  }

  @Scenario
  default void eachCompressedEventIsPassedOnAsItArrives(Scene scene) {
    Call call = scene.streamingChat().header("accept-encoding", "gzip");
    expectLockstep(scene, call, scene.unfinishedStream().gzip());
  }

  @Scenario
  default void aCompressedStreamIsJudgedByItsText(Scene scene) {
    Reply failed = scene.unfinishedStream().piece(CHAT.errorEvent());
    Reply good = scene.stream("one");
    scene.primary().script(failed.gzip(), good.gzip(), scene.unfinishedStream("one").gzip());

    expect(scene.call(scene.streamingChat().header("accept-encoding", "gzip"))).is(good);
    expect(scene.call(scene.streamingChat().header("accept-encoding", "gzip"))).failedWithIoError();
  }

  @Scenario
  default void aCompressedStreamThatIsCutLaterFailsTheReadDespiteItsTrailer(Scene scene) {
    var seen = new CompletableFuture<Void>();
    Reply begun = scene.unfinishedStream("one");
    scene.primary().script(begun.gate(seen).gzip());
    App.Running call = scene.begin(scene.streamingChat().header("accept-encoding", "gzip"));
    call.readAsMuchAs(begun.text());

    seen.complete(null);

    expect(call.readAll()).body(begun.text()).failedWithIoError();
  }

  @Scenario
  default void aCompressedStreamWhoseLastEventIsUnterminatedArrivesWhole(Scene scene) {
    String last = Api.OLLAMA.ending(MODEL, "one").strip();
    Reply stream = Api.OLLAMA.unfinishedStream(MODEL, "one").pause(ofMillis(100)).piece(last);
    scene.primary().script(stream.gzip());
    Call call = scene.inference(Api.OLLAMA, MODEL, true).header("accept-encoding", "gzip");

    expect(scene.call(call)).is(stream);
  }

  @Scenario
  default void aStreamThatIsAskedForWholeIsProtectedToo(Scene scene) {
    Reply good = scene.stream("one", "two");
    scene.primary().script(scene.unfinishedStream().piece(CHAT.errorEvent()), good);
    Call whole = scene.post(CHAT.uri(MODEL, true), scene.streamingChat().body());

    expect(scene.call(whole)).is(good).outcome("recovered", 2);
  }

  @Scenario("stream.mode=buffered")
  default void bufferedModeRetriesABreakHalfWay(Scene scene) {
    Reply begun = scene.unfinishedStream("lost").pause(ofMillis(50));
    Reply good = scene.stream("one", "two");
    scene.primary().script(begun, begun.thenReset(), good);

    expect(scene.call(scene.streamingChat())).is(good).outcome("recovered", 3);
  }

  /** The mock sends each event only once the app has read the one before. */
  private static void expectLockstep(Scene scene, Call request, Reply preamble) {
    var gates = new ArrayList<CompletableFuture<Void>>();
    var soFar = new ArrayList<String>();
    Reply stream = preamble;
    for (int i = 0; i < 5; i++) {
      gates.add(new CompletableFuture<>());
      stream = stream.piece(CHAT.delta(MODEL, "token " + i)).gate(gates.get(i));
      soFar.add(stream.text());
    }
    stream = stream.piece(CHAT.ending(MODEL, ""));
    scene.primary().script(stream);

    App.Running call = scene.begin(request);
    for (int i = 0; i < gates.size(); i++) {
      expect(call.readAsMuchAs(soFar.get(i))).body(soFar.get(i));
      gates.get(i).complete(null);
    }
    expect(call.readAll()).is(stream).untouched();
  }
}
