package dev.breakwater.demo.mock;

import static dev.breakwater.demo.mock.Json.event;
import static dev.breakwater.demo.mock.Json.quote;

/** Gemini's generateContent, which names the model and the wish to stream in the path. */
final class GeminiFormat implements Format {
  private static final String PLAIN = ":generateContent";
  private static final String STREAMED = ":streamGenerateContent";

  @Override
  public boolean serves(String path) {
    return path.endsWith(PLAIN) || path.endsWith(STREAMED);
  }

  @Override
  public String uri(String model, boolean stream) {
    return "/v1beta/models/" + model + (stream ? STREAMED + "?alt=sse" : PLAIN);
  }

  @Override
  public String requestBody(String model, String prompt, boolean stream) {
    return "{\"contents\":[{\"role\":\"user\",\"parts\":[{\"text\":" + quote(prompt) + "}]}]}";
  }

  @Override
  public boolean asksForStream(Received request) {
    return request.path().endsWith(STREAMED);
  }

  @Override
  public String answerBody(String model, String text) {
    return """
        {"candidates":[{%s,"finishReason":"STOP"}],"modelVersion":%s,"usageMetadata":\
        {"promptTokenCount":%d,"candidatesTokenCount":%d,"totalTokenCount":%d}}"""
        .formatted(
            content(text), quote(model), INPUT_TOKENS, OUTPUT_TOKENS, INPUT_TOKENS + OUTPUT_TOKENS);
  }

  @Override
  public String errorBody(int status, String code, String message) {
    return "{\"error\":{\"code\":%d,\"message\":%s,\"status\":%s}}"
        .formatted(status, quote(message), quote(code));
  }

  @Override
  public String usualCode(int status) {
    return switch (status) {
      case 401 -> "UNAUTHENTICATED";
      case 403 -> "PERMISSION_DENIED";
      case 429 -> "RESOURCE_EXHAUSTED";
      case 503 -> "UNAVAILABLE";
      default -> status < 500 ? "INVALID_ARGUMENT" : "INTERNAL";
    };
  }

  @Override
  public String preamble(String model) {
    return "";
  }

  @Override
  public String delta(String model, String text) {
    return event(
        "{\"candidates\":[{%s}],\"modelVersion\":%s}".formatted(content(text), quote(model)));
  }

  @Override
  public String ending(String model, String text) {
    return event(answerBody(model, ""));
  }

  @Override
  public String errorEvent() {
    return event(errorBody(503, "UNAVAILABLE", "The model is overloaded."));
  }

  private static String content(String text) {
    return "\"index\":0,\"content\":{\"role\":\"model\",\"parts\":[{\"text\":%s}]}"
        .formatted(quote(text));
  }
}
