package dev.breakwater.demo.mock;

import static dev.breakwater.demo.mock.Json.quote;
import static dev.breakwater.demo.mock.Json.typedEvent;

/** Anthropic's Messages API. */
final class AnthropicFormat implements Format {
  @Override
  public boolean serves(String path) {
    return path.endsWith("/messages");
  }

  @Override
  public String uri(String model, boolean stream) {
    return "/v1/messages";
  }

  @Override
  public String requestBody(String model, String prompt, boolean stream) {
    return """
        {"model":%s,"max_tokens":64,"messages":[{"role":"user","content":%s}],"stream":%b}"""
        .formatted(quote(model), quote(prompt), stream);
  }

  @Override
  public String answerBody(String model, String text) {
    return message(model, block(text), "\"end_turn\"", OUTPUT_TOKENS);
  }

  @Override
  public String errorBody(int status, String code, String message) {
    return "{\"type\":\"error\"," + errorMember(code, message) + "}";
  }

  @Override
  public String usualCode(int status) {
    return switch (status) {
      case 401 -> "authentication_error";
      case 403 -> "permission_error";
      case 429 -> "rate_limit_error";
      case 529 -> "overloaded_error";
      default -> status < 500 ? "invalid_request_error" : "api_error";
    };
  }

  @Override
  public String preamble(String model) {
    return typedEvent("message_start", "\"message\":" + message(model, "", "null", 1))
        + typedEvent("content_block_start", "\"index\":0,\"content_block\":" + block(""))
        + typedEvent("ping", "");
  }

  @Override
  public String delta(String model, String text) {
    return typedEvent(
        "content_block_delta",
        "\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":" + quote(text) + "}");
  }

  @Override
  public String ending(String model, String text) {
    String stop =
        """
        "delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":%d}"""
            .formatted(OUTPUT_TOKENS);
    return typedEvent("content_block_stop", "\"index\":0")
        + typedEvent("message_delta", stop)
        + typedEvent("message_stop", "");
  }

  @Override
  public String errorEvent() {
    return typedEvent("error", errorMember("overloaded_error", "Overloaded"));
  }

  private static String errorMember(String code, String message) {
    return "\"error\":{\"type\":%s,\"message\":%s}".formatted(quote(code), quote(message));
  }

  private static String message(String model, String content, String stop, int outputTokens) {
    return """
        {"id":"msg_1","type":"message","role":"assistant","model":%s,"content":[%s],\
        "stop_reason":%s,"stop_sequence":null,"usage":{"input_tokens":%d,"output_tokens":%d}}"""
        .formatted(quote(model), content, stop, INPUT_TOKENS, outputTokens);
  }

  private static String block(String text) {
    return "{\"type\":\"text\",\"text\":" + quote(text) + "}";
  }
}
