package dev.breakwater.it.clients;

import static dev.breakwater.it.harness.Expect.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.harness.SharedApp;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Tag;

/** Bedrock's own asynchronous client, which signs its requests and reads binary frames. */
@Tag("matrix")
class BedrockAsyncIT implements SharedApp {
  private static final Reply UNAVAILABLE =
      Reply.json(503, "{\"message\":\"Down\"}")
          .header("x-amzn-errortype", "ServiceUnavailableException");
  private static final Reply ANSWER =
      Reply.json(
          200,
          """
          {"output":{"message":{"role":"assistant","content":[{"text":"Hello"}]}},\
          "stopReason":"end_turn"}""");
  private static final Reply PREAMBLE =
      Reply.status(200)
          .header("content-type", "application/vnd.amazon.eventstream")
          .piece(frame("event", "messageStart", "{\"role\":\"assistant\"}"));
  private static final Reply BEGUN = PREAMBLE.piece(delta("one "));
  private static final Reply WHOLE =
      BEGUN
          .piece(delta("two"))
          .piece(frame("event", "messageStop", "{\"stopReason\":\"end_turn\"}"));

  @Override
  public Client client() {
    return NettyClients.of("BedrockDriver", "software.amazon.awssdk:bedrockruntime:2.59.7");
  }

  @Scenario(value = "retry.max-attempts=6", route = "targets={primary}/*, {spare}/other")
  void aSignedRequestIsReplayedUnchangedMoreOftenThanTheSdkWould(Scene scene) {
    scene.primary().script(UNAVAILABLE, UNAVAILABLE, UNAVAILABLE, UNAVAILABLE, ANSWER);

    expect(scene.call(converse(scene))).body("Hello").outcome("recovered", 5);

    Received first = scene.awaitRequest(1);
    assertThat(first.headers().get("authorization")).startsWith("AWS4-HMAC-SHA256 ");
    assertThat(scene.primary().requests())
        .hasSize(5)
        .allSatisfy(sent -> assertThat(sent.uri()).isEqualTo(first.uri()))
        .allSatisfy(sent -> assertThat(sent.body()).isEqualTo(first.body()))
        .extracting(BedrockAsyncIT::signedParts)
        .containsOnly(signedParts(first));
    assertThat(scene.spare().requests()).isEmpty();
  }

  @Scenario
  void theSdksOwnRetriesDoNotMultiplyTheAgents(Scene scene) {
    scene.primary().script(UNAVAILABLE);

    Outcome outcome = scene.call(converse(scene));

    assertThat(outcome.failure().trace()).contains("ServiceUnavailableException");
    assertThat(scene.primary().requests()).hasSize(3);
  }

  @Scenario({"retry.max-attempts=4", "retry.max-billed-attempts=4"})
  void failuresBeforeTheFirstTokenAreHidden(Scene scene) {
    byte[] failure = frame("exception", "internalServerException", "{\"message\":\"Oops\"}");
    scene
        .primary()
        .script(PREAMBLE.piece(failure), PREAMBLE, PREAMBLE.pause(ofMillis(50)).thenReset(), WHOLE);

    Outcome outcome = scene.call(converse(scene).asStream());

    expect(outcome).body("one two");
    assertThat(outcome.failure()).isNull();
    assertThat(scene.primary().requests())
        .hasSize(4)
        .allSatisfy(
            sent -> assertThat(sent.headers().get("amz-sdk-request")).contains("attempt=1"));
  }

  @Scenario
  void aCutStreamFailsTheAppAndIsNotRepeated(Scene scene) {
    for (boolean reset : List.of(false, true)) {
      var seen = new CompletableFuture<Void>();
      scene.primary().script(reset ? BEGUN.gate(seen).thenReset() : BEGUN.gate(seen), WHOLE);
      App.Running call = scene.begin(converse(scene).withBody("Reset: " + reset).asStream());
      call.readAsMuchAs("one ");

      seen.complete(null);

      Outcome outcome = call.readAll();
      expect(outcome).body("one ");
      assertThat(outcome.failure()).asString().contains("The event stream broke off");
    }
    assertThat(scene.primary().requests()).hasSize(2);
  }

  @Scenario
  void cancellingAStreamThatIsHeldReachesTheProvider(Scene scene) {
    scene.primary().script(PREAMBLE.thenHang());
    App.Running call = scene.begin(converse(scene).asStream());
    scene.awaitRequest(1);
    call.readAsMuchAs("");

    call.cancel();

    scene.awaitDisconnect(1);
  }

  private static Call converse(Scene scene) {
    return Call.post(scene.primary().url() + "/converse", "Hi");
  }

  private static List<String> signedParts(Received sent) {
    String authorization = sent.headers().get("authorization");
    String names = authorization.replaceAll(".*SignedHeaders=([^,]*),.*", "authorization;$1");
    return Stream.of(names.split(";")).map(name -> name + "=" + sent.headers().get(name)).toList();
  }

  private static byte[] delta(String text) {
    String json = "{\"contentBlockIndex\":0,\"delta\":{\"text\":\"" + text + "\"}}";
    return frame("event", "contentBlockDelta", json);
  }

  /** A frame of AWS's event stream, whose kind is "event" or "exception". */
  private static byte[] frame(String kind, String type, String json) {
    byte[] headers =
        (header(":message-type", kind)
                + header(":" + kind + "-type", type)
                + header(":content-type", "application/json"))
            .getBytes(UTF_8);
    byte[] payload = json.getBytes(UTF_8);
    ByteBuffer frame = ByteBuffer.allocate(16 + headers.length + payload.length);
    frame.putInt(frame.capacity()).putInt(headers.length).putInt(checksumSoFar(frame));
    return frame.put(headers).put(payload).putInt(checksumSoFar(frame)).array();
  }

  /** A header of type 7, a string, of fewer than 128 characters. */
  private static String header(String name, String value) {
    return (char) name.length() + name + "\7\0" + (char) value.length() + value;
  }

  private static int checksumSoFar(ByteBuffer frame) {
    var checksum = new CRC32();
    checksum.update(frame.duplicate().flip());
    return (int) checksum.getValue();
  }
}
