package dev.breakwater.demo.mock;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;

/** The little JSON that the mock reads and writes. */
final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  static JsonNode parse(byte[] bytes) {
    try {
      return MAPPER.readTree(bytes);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  /** A JSON string, with its quotes. */
  static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }

  /** A server-sent event without a name. Line breaks in the JSON are layout, and are dropped. */
  static String event(String json) {
    return "data: " + json.replace("\n", "") + "\n\n";
  }

  /** A server-sent event whose name is repeated as the type of its JSON object. */
  static String typedEvent(String type, String members) {
    String rest = members.isEmpty() ? "" : "," + members;
    return "event: " + type + "\n" + event("{\"type\":" + quote(type) + rest + "}");
  }
}
