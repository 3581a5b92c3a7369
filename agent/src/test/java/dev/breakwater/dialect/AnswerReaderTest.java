package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.read;
import static dev.breakwater.dialect.Fixtures.reader;
import static dev.breakwater.dialect.Fixtures.utf8;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.breakwater.dialect.Fixtures.Reading;
import dev.breakwater.dialect.SampleStreams.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerReaderTest {

  private static final String CHAT = "/v1/chat/completions";
  private static final String SSE = "content-type: text/event-stream";
  private static final String JSON = "content-type: application/json";
  private static final String TEXT = "data: {\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n\n";
  private static final String WHOLE = TEXT + "data: [DONE]\n\n";
  private static final Reading ONE_OUTPUT = new Reading(true, true, 1, null, null);

  @ParameterizedTest
  @MethodSource("dev.breakwater.dialect.SampleStreams#all")
  void readsEverySample(Sample sample) {
    AnswerReader reader = readerOf(sample);
    Reading reading = read(reader, sample.bytes());
    assertThat(reader.isStream()).isTrue();
    assertThat(reading)
        .isEqualTo(
            new Reading(
                true,
                sample.failureStatus() == 0,
                sample.outputs(),
                reading.failure(),
                sample.usage()));
    assertThat(reading.failure() == null ? 0 : reading.failure().status())
        .isEqualTo(sample.failureStatus());
  }

  static Stream<Sample> goodSamples() {
    return SampleStreams.all().stream().filter(sample -> sample.failureStatus() == 0);
  }

  @ParameterizedTest
  @MethodSource("goodSamples")
  void noPrefixThatStopsBeforeTheFinishIsComplete(Sample sample) {
    byte[] bytes = sample.bytes();
    for (int length = 0; length <= startOfFinish(sample); length++) {
      Reading cut = read(readerOf(sample), Arrays.copyOf(bytes, length));
      assertThat(cut.recognised() && !cut.complete() && cut.failure() == null)
          .as("%s after %d bytes", cut, length)
          .isTrue();
    }
  }

  /** Found without the reader: where the text last names a reason to stop. */
  private static int startOfFinish(Sample sample) {
    String text = new String(sample.bytes(), ISO_8859_1);
    if (sample.file().equals("bedrock-invoke.frames")) {
      return text.lastIndexOf("chunk", text.lastIndexOf("chunk") - 1);
    }
    int finish =
        Stream.of(
                "finish_reason\":\"",
                "stop_reason\":\"",
                "finishReason",
                "blockReason",
                "stopReason",
                "\"done\":true",
                "response.completed")
            .mapToInt(text::lastIndexOf)
            .max()
            .orElseThrow();
    assertThat(finish).isPositive();
    return text.indexOf('}', finish);
  }

  @Test
  void anErrorEventIsClassifiedLikeAnErrorResponse() {
    String event =
        "data: {\"type\":\"error\",\"code\":\"%s\",\"message\":\"Try again in 1.5s.\"}\n\n";
    assertThat(stream(event.replace("%s", "rate_limit_exceeded")).failure())
        .isEqualTo(
            new Failure(FailureKind.RATE_LIMIT, true, 429, "rate_limit_exceeded", 1_500_000_000));
    assertThat(stream(event.replace("%s", "insufficient_quota")).failure().kind())
        .isEqualTo(FailureKind.QUOTA);
    assertThat(stream("event: error\ndata: upstream went away\n\n").failure().kind())
        .isEqualTo(FailureKind.TRANSIENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF" + WHOLE,
        "event: ping\ndata: 12:00\n\nid: 1\nretry: 5\ndata:\n\n" + WHOLE,
        TEXT + "data:[DONE]",
        TEXT + "data: {\"novel\":1}\n\ndata: oops\n\ndata: {\"cut\":\n\ndata: [DONE]\n\n",
        "data: {\"choices\":\ndata: [{\"delta\":{\"content\":\"Hi\"}}]}\n\ndata: [DONE]\n\n",
        "data: {\"choices\":[{\"text\":\"Hi\",\"logprob\":-Infinity}]}\ndata: [DONE]\n",
        "{\"choices\":[{\"message\":{\"content\":\"Hi\"},\"finish_reason\":\"stop\"}]}"
      })
  void takesTheLibertiesThatServersTake(String body) {
    assertThat(stream(body)).isEqualTo(ONE_OUTPUT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data: {\"token\":\"Hi\"}\n\n",
        "data: {\"delta\":\"Hi\"}\n\n",
        "data: Hi\n\n",
        "event: ping\ndata: {}\n\nevent: token\ndata: {\"response\":\"Hi\"}\n\n",
        "data: {\"type\":\"transcript.text.delta\",\"delta\":\"Hi\"}\n\n",
        "<html>Hello</html>\n"
      })
  void claimsNothingAboutAnUnknownShape(String body) {
    assertThat(stream(body + "data: {\"error\":\"x\"}\n\n" + WHOLE))
        .isEqualTo(new Reading(false, false, 0, null, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | 0   | {"error":null,"choices":[{"message":{"content":"\\"error\\":{}"},"finish_reason":"stop"}]}
          true  | 0   | {"error":{"message":"","type":"","code":null},"choices":[]}
          true  | 0   | {"data":[{"error":"a label"}],"error":{}}
          true  | 0   | {"type":"message","stop_reason":"refusal"}
          true  | 0   | [[0.1,0.2]]
          true  | 429 | {"error":{"code":429,"message":"Slow down"}}
          true  | 503 | [{"error":{"status":"UNAVAILABLE"}}]
          true  | 500 | {"error":"out of memory"}
          true  | 400 | {"object":"error","message":"Too long","code":400}
          true  | 502 | {"choices":[{"finish_reason":"error","error":{"code":502}}]}
          true  | 503 | {"choices":[{"finish_reason":"insufficient_system_resource"}]}
          false | 0   | {"choices":[{"finish_reason":"stop"}],"usage":{
          false | 0   | ''
          """)
  void judgesADocument(boolean complete, int failureStatus, String body) {
    Reading reading = read(reader(CHAT, "{}", JSON), utf8("\n\n" + body));
    assertThat(reading.recognised()).isTrue();
    assertThat(reading.complete()).isEqualTo(complete);
    assertThat(reading.failure() == null ? 0 : reading.failure().status()).isEqualTo(failureStatus);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"usage\":{\"prompt_tokens\":12,\"completion_tokens\":7,\"cache_read_input_tokens\":4}}",
        "{\"x_groq\":{\"usage\":{\"prompt_tokens\":12,\"completion_tokens\":7}}}",
        "{\"usage\":{\"input_tokens\":8,\"cache_read_input_tokens\":4,\"output_tokens\":7}}",
        "{\"usageMetadata\":{\"promptTokenCount\":12,\"candidatesTokenCount\":7}}",
        "{\"usage\":{\"inputTokens\":12,\"outputTokens\":7}}",
        "{\"usage\":{\"tokens\":{\"input_tokens\":12.0,\"output_tokens\":7.0}}}",
        "{\"prompt_eval_count\":12,\"eval_count\":7}"
      })
  void readsUsage(String body) {
    assertThat(read(reader(CHAT, "{}", JSON), utf8(body)).usage()).isEqualTo(new Usage(12, 7));
  }

  @Test
  void readsBedrockUsageFromHeaders() {
    String counts =
        " & x-amzn-bedrock-input-token-count: 12 & x-amzn-bedrock-output-token-count: 7";
    assertThat(read(reader("/model/m/invoke", "{}", JSON + counts), utf8("{}")).usage())
        .isEqualTo(new Usage(12, 7));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "content-type: audio/mpeg", JSON + " & content-encoding: br"})
  void hasNothingToJudgeInOtherContent(String headers) {
    assertThat(reader(CHAT, "{}", headers)).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void inflatesDeflateWithOrWithoutItsWrapper(boolean raw) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(6, raw);
    try (DeflaterOutputStream deflate = new DeflaterOutputStream(out, deflater)) {
      deflate.write(utf8(WHOLE));
    }
    deflater.end();
    assertThat(read(reader(CHAT, "{}", SSE + " & content-encoding: deflate"), out.toByteArray()))
        .isEqualTo(ONE_OUTPUT);
  }

  @Test
  void readsGzipWithOptionalHeadersAndSeveralMembers() {
    byte[] first = SampleStreams.gzip(utf8(TEXT));
    first[3] = 4 | 8 | 16 | 2;
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.write(first, 0, 10);
    body.writeBytes("\2\0xyname\0comment\0cc".getBytes(UTF_8));
    body.write(first, 10, first.length - 10);
    body.writeBytes(SampleStreams.gzip(utf8("data: [DONE]\n\n")));
    assertThat(read(reader(CHAT, "{}", SSE + " & content-encoding: gzip"), body.toByteArray()))
        .isEqualTo(ONE_OUTPUT);
  }

  @Test
  void aDocumentCutInItsGzipTrailerIsNotWhole() {
    byte[] gzip = SampleStreams.gzip(utf8("{}"));
    String headers = JSON + " & content-encoding: gzip";
    assertThat(read(reader(CHAT, "{}", headers), gzip).complete()).isTrue();
    assertThat(read(reader(CHAT, "{}", headers), Arrays.copyOf(gzip, gzip.length - 1)).complete())
        .isFalse();
  }

  @Test
  void givesUpOnACompressionBomb() {
    byte[] bomb = SampleStreams.gzip(utf8(" ".repeat(10_000_000) + "{}"));
    assertThat(read(reader(CHAT, "{}", JSON + " & content-encoding: gzip"), bomb).recognised())
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource({"'\"', A, A, '\"'", "'[', '[', ']', ']'"})
  void aHugeOrDeepEventTakesNoMemory(String open, String first, String second, String close) {
    AnswerReader reader = reader(CHAT, "{}", SSE);
    ByteBuffer[] halves = {
      ByteBuffer.wrap(utf8(first.repeat(50_000))).asReadOnlyBuffer(),
      ByteBuffer.wrap(utf8(second.repeat(50_000)))
    };
    reader.feed(ByteBuffer.wrap(utf8("data: {\"choices\":[{\"delta\":{\"content\":" + open)));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 2000; i++) {
      reader.feed(halves[i / 1000]);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1_000_000);
    assertThat(read(reader, utf8(close + "}}]}\n\ndata: [DONE]\n\n"))).isEqualTo(ONE_OUTPUT);
  }

  private static AnswerReader readerOf(Sample sample) {
    return reader(sample.path(), sample.requestBody(), "content-type: " + sample.contentType());
  }

  private static Reading stream(String body) {
    return read(reader(CHAT, "{}", SSE), utf8(body));
  }
}
