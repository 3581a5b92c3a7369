package dev.breakwater.demo.mock;

import static dev.breakwater.demo.mock.Json.quote;

/** Ollama's own chat API, which streams JSON lines unless told not to. */
final class OllamaFormat implements Format {
  @Override
  public boolean serves(String path) {
    return path.endsWith("/api/chat");
  }

  @Override
  public String uri(String model, boolean stream) {
    return "/api/chat";
  }

  @Override
  public String requestBody(String model, String prompt, boolean stream) {
    return new ChatFormat().requestBody(model, prompt, stream);
  }

  @Override
  public boolean asksForStream(Received request) {
    return request.json().path("stream").asBoolean(true);
  }

  @Override
  public String answerBody(String model, String text) {
    return """
        {%s,"done":true,"done_reason":"stop","prompt_eval_count":%d,"eval_count":%d}"""
        .formatted(message(model, text), INPUT_TOKENS, OUTPUT_TOKENS);
  }

  @Override
  public String errorBody(int status, String code, String message) {
    return "{\"error\":" + quote(message) + "}";
  }

  @Override
  public String streamType() {
    return "application/x-ndjson";
  }

  @Override
  public String preamble(String model) {
    return "";
  }

  @Override
  public String delta(String model, String text) {
    return "{" + message(model, text) + ",\"done\":false}\n";
  }

  @Override
  public String ending(String model, String text) {
    return answerBody(model, "") + "\n";
  }

  @Override
  public String errorEvent() {
    return errorBody(500, "", "an error was encountered while running the model") + "\n";
  }

  private static String message(String model, String text) {
    return """
        "model":%s,"created_at":"2024-01-01T00:00:00Z",\
        "message":{"role":"assistant","content":%s}"""
        .formatted(quote(model), quote(text));
  }
}
