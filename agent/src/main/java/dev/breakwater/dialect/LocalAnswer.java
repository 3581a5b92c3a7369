package dev.breakwater.dialect;

import dev.breakwater.dialect.wire.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A response that the agent gives itself.
 *
 * @param headers with lower-case names, and no content-length
 */
@SuppressWarnings("ArrayRecordComponent") // The body is written once and handed to a client.
public record LocalAnswer(int status, Map<String, String> headers, byte[] body) {

  /**
   * An error whose message every known SDK puts into its exception.
   *
   * @param code the cause in snake case, such as {@code circuit_open}
   */
  public static LocalAnswer refusal(int status, String code, String message, long retryAfterNanos) {
    String json =
        """
        {"type":"error","message":%1$s,\
        "error":{"message":%1$s,"type":%2$s,"code":%2$s,"status":"%3$s"}}\
        """
            .formatted(
                JsonText.quote(message),
                JsonText.quote("breakwater_" + code),
                status == 429 ? "RESOURCE_EXHAUSTED" : "UNAVAILABLE");
    long seconds = (Math.max(1, retryAfterNanos) - 1) / Times.SECOND + 1;
    Map<String, String> headers =
        Map.ofEntries(
            Map.entry("content-type", "application/json"),
            Map.entry("retry-after", Long.toString(seconds)),
            Map.entry("x-should-retry", "false"),
            Map.entry("x-amzn-errortype", "Breakwater" + pascalCase(code)));
    return new LocalAnswer(status, headers, json.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * The text as a chat answer in the request's own format, streamed if a stream was asked for.
   *
   * @return null if the request is not plain chat, or is in Bedrock's or Cohere's own format
   */
  public static @Nullable LocalAnswer lastResort(Intent intent, String text) {
    return intent.plainChat() ? new CannedChat(intent, text).answer() : null;
  }

  /** The same refusal for a caller that would sleep through its {@code Retry-After}. */
  public LocalAnswer withNoWait() {
    Map<String, String> changed = new LinkedHashMap<>(headers);
    changed.put("retry-after", "0");
    return new LocalAnswer(status, changed, body);
  }

  private static String pascalCase(String code) {
    StringBuilder name = new StringBuilder();
    for (String word : code.split("[^A-Za-z0-9]", -1)) {
      if (!word.isEmpty()) {
        name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
      }
    }
    return name.toString();
  }
}
