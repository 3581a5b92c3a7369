package dev.breakwater.apps.sdks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** OpenAI's chat as an app without an SDK writes it, with no thought of a stream going wrong. */
final class ChatJson {
  static final String PATH = "/v1/chat/completions";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String DATA = "data: ";

  private ChatJson() {}

  static String request(String prompt, boolean stream) throws IOException {
    var messages = List.of(Map.of("role", "user", "content", prompt));
    return JSON.writeValueAsString(
        Map.of("model", SdkDriver.MODEL, "messages", messages, "stream", stream));
  }

  static String text(byte[] answer) throws IOException {
    return JSON.readTree(answer).requiredAt("/choices/0/message/content").asText();
  }

  static void read(InputStream events, Consumer<String> onText) throws IOException {
    var lines = new BufferedReader(new InputStreamReader(events, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith(DATA + "{")) {
        var delta = JSON.readTree(line.substring(DATA.length())).at("/choices/0/delta");
        onText.accept(delta.path("content").asText(""));
      }
    }
  }
}
