package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.headers;
import static dev.breakwater.dialect.Fixtures.post;
import static dev.breakwater.dialect.Fixtures.url;
import static dev.breakwater.dialect.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.config.Dialect;
import dev.breakwater.http.Request;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntentTest {

  private static final String CHAT = "/v1/chat/completions";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OPENAI    | b | plain | /v1/chat/completions
          OPENAI    | b | plain | /chat/completions/
          OPENAI    | agents | plain | /openai/deployments/agents/chat/completions?api-version=1
          OPENAI    | b | plain | /v1/responses
          OPENAI    | b | | /v1/completions
          OPENAI    | b | embedding | /v1/embeddings
          OPENAI    | b | | /v1/moderations
          OPENAI    | b | | /v1/rerank
          OPENAI    | b | | /v1/audio/speech
          OPENAI    | b | | /v1/images/generations
          ANTHROPIC | b | plain | /anthropic/v1/messages?beta=true
          ANTHROPIC | claude@1 | streaming plain | /v1/projects/p/locations/l/publishers/anthropic/models/claude@1:streamRawPredict
          GEMINI    | g | plain | /v1beta/models/g:generateContent
          GEMINI    | g | streaming plain | /v1beta/models/g:streamGenerateContent?alt=sse
          GEMINI    | g | embedding | /v1beta/models/g:embedContent
          GEMINI    | g | embedding | /v1beta/models/g:batchEmbedContents
          GEMINI    | g | embedding | /v1/projects/p/locations/l/publishers/google/models/g:predict
          BEDROCK   | arn:aws:x/y | plain | /model/arn%3Aaws%3Ax%2Fy/converse
          BEDROCK   | a | streaming plain | /model/a/converse-stream
          BEDROCK   | a | streaming | /model/a/invoke-with-response-stream
          BEDROCK   | titan-embed | embedding | /model/titan-embed/invoke
          COHERE    | b | plain | /v2/chat
          COHERE    | b | embedding | /v1/embed
          OLLAMA    | b | streaming plain | /api/chat
          OLLAMA    | b | streaming | /api/generate
          OLLAMA    | b | embedding | /api/embed
          """)
  void recognisesInferenceByThePath(Dialect dialect, String model, String traits, String path) {
    Intent intent = Intent.of(post(path, "{\"model\":\"b\"}"));
    assertThat(intent.inference()).isTrue();
    assertThat(intent.dialect()).isEqualTo(dialect);
    assertThat(intent.model()).isEqualTo(model);
    assertThat(traits(intent)).isEqualTo(traits == null ? "" : traits);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/v1/files",
        "/v1/uploads",
        "/v1/batches",
        "/v1/messages/batches",
        "/v1/fine_tuning/jobs",
        "/v1/threads/t1/messages",
        "/v1/conversations/c1/items",
        "/v1/agents/completions",
        "/v1/chat/completions/c1",
        "/v1/responses/r1/cancel",
        "/v1/vector_stores",
        "/v1/videos",
        "/v1beta/cachedContents",
        "/v1beta/models/g:batchGenerateContent",
        "/v1beta/models/g:predictLongRunning",
        "/async-invoke",
        "/functions/f/invoke",
        "/v1/embed-jobs",
        "/"
      })
  void anyOtherPostIsTakenToCreateState(String path) {
    Intent intent = Intent.of(post(path, "{}"));
    assertThat(List.of(intent.inference(), intent.replayable())).containsOnly(false);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /v1/files, true",
    "HEAD, /v1/chat/completions, true",
    "DELETE, /v1/chat/completions, false",
    "POST, /v1/messages/count_tokens, true",
    "POST, /v1/responses/input_tokens, true",
    "POST, /v1beta/models/g:countTokens, true",
    "POST, /model/a/count-tokens, true",
    "POST, /v1/vector_stores/v1/search, true"
  })
  void lookupsAreReplayableButNoInference(String method, String path, boolean replayable) {
    Intent intent = Intent.of(new Request(method, url(path), headers(""), utf8("")));
    assertThat(intent.inference()).isFalse();
    assertThat(intent.replayable()).isEqualTo(replayable);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          streaming plain | /v1/chat/completions | { "stream" : true, "tools" : [ ], "response_format":{"type":"text"} }
          plain | /v1/chat/completions | {"metadata":{"stream":true},"messages":[{"content":"\\"stream\\":true"}]}
          plain | /api/chat | {"stream":false}
          | /api/chat | {"stream":false,"format":"json"}
          | /v1/chat/completions | {"tools":[{"type":"function","function":{"parameters":{"type":"object"}}}]}
          | /v1/chat/completions | {"response_format":{"type":"json_schema"}}
          | /v1/chat/completions | not JSON
          pinned plain | /v1/chat/completions | {"messages":[{"content":[{"file":{"file_id":"f"}}]}]}
          plain | /v1/responses | {"background":false,"conversation":null,"previous_response_id":null}
          once | /v1/responses | {"background":true}
          once | /v1/responses | {"backgroun\\u0064":true}
          once pinned plain | /v1/responses | {"conversation":{"id":"c"}}
          pinned plain | /v1/responses | {"previous_response_id":"r"}
          pinned plain | /v1/responses | {"input":[{"type":"item_reference","id":"i"}]}
          once | /v1/responses | {"tools":[{"type":"function"},{"type":"mcp"}]}
          once pinned | /v1/responses | {"tools":[{"type":"file_search","vector_store_ids":["v"]}]}
          | /v1/responses | {"text":{"format":{"type":"json_schema"}}}
          | /v1/messages | {"tools":[{"name":"f","input_schema":{"type":"object"}},{"type":"bash_20250124"}]}
          once | /v1/messages | {"tools":[{"type":"code_execution_20250825"}]}
          once | /v1/messages | {"mcp_servers":[{"name":"s"}]}
          pinned plain | /v1/messages | {"messages":[{"content":[{"source":{"file_id":"f"}}]}]}
          once | /v1/models/g:generateContent | {"tools":[{"codeExecution":{}}]}
          once | /v1/models/g:generateContent | {"tools":[{"code_execution":{}}]}
          | /v1/models/g:generateContent | {"generationConfig":{"responseMimeType":"application/json"}}
          pinned plain | /v1/models/g:generateContent | {"cachedContent":"cachedContents/c"}
          once pinned plain | /v1/chat | {"conversation_id":"c"}
          """)
  void theBodyRefinesIt(String traits, String path, String body) {
    assertThat(traits(Intent.of(post(path, body)))).isEqualTo(traits == null ? "" : traits);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"max_tokens\":64}",
        "{\"max_tokens\":null,\"max_completion_tokens\":64}",
        "{\"max_output_tokens\":64.0}",
        "{\"generationConfig\":{\"maxOutputTokens\":64}}",
        "{\"inferenceConfig\":{\"maxTokens\":64}}",
        "{\"options\":{\"num_predict\":64}}"
      })
  void readsTheOutputLimit(String body) {
    assertThat(Intent.of(post(CHAT, body)).maxOutputTokens()).isEqualTo(64);
  }

  @Test
  void textCountsBySizeAndMediaDoNot() {
    String text = "{\"text\":\"" + "word".repeat(1000) + "\"}";
    String image = "{\"image_url\":{\"url\":\"" + "A".repeat(30_000_000) + "\"}}";
    assertThat(promptTokens(text)).isBetween(1000L, 1020L);
    assertThat(promptTokens(text + "," + image)).isBetween(2000L, 2020L);
  }

  @Test
  void findsTheModelPastEndlessNesting() {
    String deep = "[".repeat(100_000) + "]".repeat(100_000);
    String body = "{\"messages\":" + deep + ",\"model\":\"a\\/b" + "c".repeat(50_000) + "\"}";
    assertThat(Intent.of(post(CHAT, body)).model()).startsWith("a/bc").hasSize(200);
  }

  @Test
  void findsTheModelOfAForm() {
    String form =
        "--b\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n"
            + "x".repeat(100_000)
            + "\r\n--b\r\nContent-Disposition: form-data; name=\"model\"\r\n\r\nwhisper\r\n--b--";
    assertThat(Intent.of(post("/v1/audio/transcriptions", form)).model()).isEqualTo("whisper");
  }

  @Test
  void readsGzipAndAssumesTheWorstOfOtherEncodings() {
    byte[] body = SampleStreams.gzip(utf8("{\"stream\":true}"));
    assertThat(traits(encoded("gzip", body))).isEqualTo("streaming plain");
    assertThat(traits(encoded("br", body))).isEqualTo("once pinned");
  }

  @Test
  void noticesSignaturesAndTwoWayExchanges() {
    String signature = "Authorization: AWS4-HMAC-SHA256 Credential=A/1";
    assertThat(Intent.of(post("/model/a/converse", signature, "{}")).signed()).isTrue();
    assertThat(Intent.of(post(CHAT, "Authorization: Bearer k", "{}")).signed()).isFalse();
    assertThat(Intent.leftAlone("/v1/realtime", headers("Upgrade: WebSocket"))).isTrue();
    assertThat(Intent.leftAlone("/model/a/invoke-with-bidirectional-stream", headers(""))).isTrue();
    assertThat(Intent.leftAlone(CHAT, headers("Upgrade: h2c"))).isFalse();
  }

  private static Intent encoded(String encoding, byte[] body) {
    return Intent.of(
        new Request("POST", url(CHAT), headers("content-encoding: " + encoding), body));
  }

  private static long promptTokens(String parts) {
    return Intent.of(post(CHAT, "{\"messages\":[{\"content\":[" + parts + "]}]}")).promptTokens();
  }

  private static String traits(Intent intent) {
    List<String> traits = new ArrayList<>();
    traits.add(intent.replayable() ? "" : "once");
    traits.add(intent.pinned() ? "pinned" : "");
    traits.add(intent.streaming() ? "streaming" : "");
    traits.add(intent.embedding() ? "embedding" : "");
    traits.add(intent.plainChat() ? "plain" : "");
    traits.removeIf(String::isEmpty);
    return String.join(" ", traits);
  }
}
