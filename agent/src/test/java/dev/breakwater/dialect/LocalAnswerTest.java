package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.post;
import static dev.breakwater.dialect.Fixtures.read;
import static dev.breakwater.dialect.Fixtures.reader;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.breakwater.dialect.Fixtures.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalAnswerTest {

  private static final String TEXT = "Sorry, \"100%s\" 🌊\n\ndata: [DONE] \\";

  @Test
  void aRefusalCarriesItsMessageWhereEverySdkLooks() throws IOException {
    LocalAnswer refusal = LocalAnswer.refusal(503, "circuit_open", TEXT, 1_200_000_000);
    assertThat(refusal.headers())
        .isEqualTo(
            Map.of(
                "content-type", "application/json",
                "retry-after", "2",
                "x-should-retry", "false",
                "x-amzn-errortype", "BreakwaterCircuitOpen"));
    assertThat(values(refusal))
        .containsExactly(
            "/type=error",
            "/message=" + TEXT,
            "/error/message=" + TEXT,
            "/error/type=breakwater_circuit_open",
            "/error/code=breakwater_circuit_open",
            "/error/status=UNAVAILABLE");
    assertThat(LocalAnswer.refusal(429, "throttled", "", -5).headers())
        .containsEntry("retry-after", "1");
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/chat/completions, false, application/json, /choices/0/message/content",
    "/v1/chat/completions, true, text/event-stream, /choices/0/delta/content",
    "/v1/responses, false, application/json, /output/0/content/0/text",
    "/v1/responses, true, text/event-stream, /delta",
    "/v1/messages, false, application/json, /content/0/text",
    "/v1/messages, true, text/event-stream, /delta/text",
    "/v1/models/m:generateContent, false, application/json, /candidates/0/content/parts/0/text",
    "/m:streamGenerateContent?alt=sse, true, text/event-stream, /candidates/0/content/parts/0/text",
    "/m:streamGenerateContent, true, application/json, /0/candidates/0/content/parts/0/text",
    "/api/chat, false, application/json, /message/content",
    "/api/chat, true, application/x-ndjson, /message/content"
  })
  void theLastResortIsAWholeAnswerOfTheApi(String path, boolean stream, String type, String place)
      throws IOException {
    String body = "{\"model\":\"m\\\"\",\"stream\":" + stream + "}";
    LocalAnswer answer = LocalAnswer.lastResort(Intent.of(post(path, body)), TEXT);
    assertThat(answer.headers()).isEqualTo(Map.of("content-type", type));
    assertThat(values(answer)).contains(place + "=" + TEXT);
    Reading reading = read(reader(path, body, "content-type: " + type), answer.body());
    assertThat(reading)
        .isEqualTo(new Reading(true, true, reading.outputs(), null, new Usage(0, 0)));
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/embeddings, {}",
    "/model/m/converse, {}",
    "/v1/chat/completions, {\"tools\":[{\"type\":\"function\"}]}"
  })
  void thereIsNoLastResortButForPlainChat(String path, String body) {
    assertThat(LocalAnswer.lastResort(Intent.of(post(path, body)), TEXT)).isNull();
  }

  /** Every value by its JSON pointer, as a strict parser reads it. */
  private static List<String> values(LocalAnswer answer) throws IOException {
    String json =
        new String(answer.body(), UTF_8).replaceAll("(?m)^(event: .*|data: (\\[DONE]$)?)", "");
    List<String> values = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isScalarValue()) {
          values.add(parser.getParsingContext().pathAsPointer() + "=" + parser.getText());
        }
      }
    }
    return values;
  }
}
