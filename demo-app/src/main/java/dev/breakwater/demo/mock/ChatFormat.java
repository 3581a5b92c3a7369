package dev.breakwater.demo.mock;

import static dev.breakwater.demo.mock.Json.event;
import static dev.breakwater.demo.mock.Json.quote;

/** OpenAI's chat completions, which most other providers copy. */
final class ChatFormat implements Format {
  private static final String DONE = event("[DONE]");
  private static final String USAGE =
      """
      "usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d}"""
          .formatted(INPUT_TOKENS, OUTPUT_TOKENS, INPUT_TOKENS + OUTPUT_TOKENS);

  @Override
  public boolean serves(String path) {
    return path.endsWith("/chat/completions");
  }

  @Override
  public String uri(String model, boolean stream) {
    return "/v1/chat/completions";
  }

  @Override
  public String requestBody(String model, String prompt, boolean stream) {
    return """
        {"model":%s,"messages":[{"role":"user","content":%s}],"stream":%b}"""
        .formatted(quote(model), quote(prompt), stream);
  }

  @Override
  public String answerBody(String model, String text) {
    return """
        {"id":"chatcmpl-1","object":"chat.completion","created":1700000000,"model":%s,\
        "choices":[{"index":0,"message":{"role":"assistant","content":%s,"refusal":null},\
        "logprobs":null,"finish_reason":"stop"}],%s}"""
        .formatted(quote(model), quote(text), USAGE);
  }

  @Override
  public String errorBody(int status, String code, String message) {
    return """
        {"error":{"message":%s,"type":%s,"param":null,"code":%s}}"""
        .formatted(quote(message), quote(code), quote(code));
  }

  @Override
  public String preamble(String model) {
    return choice(model, "{\"role\":\"assistant\",\"content\":\"\"}", "null");
  }

  @Override
  public String delta(String model, String text) {
    return choice(model, "{\"content\":" + quote(text) + "}", "null");
  }

  @Override
  public String ending(String model, String text) {
    return finish(model) + DONE;
  }

  @Override
  public String ending(Received request, String text) {
    boolean asked = request.json().at("/stream_options/include_usage").asBoolean();
    String usage = asked ? chunk(request.model(), "\"choices\":[]," + USAGE) : "";
    return finish(request.model()) + usage + DONE;
  }

  @Override
  public String errorEvent() {
    return event(errorBody(500, "server_error", "The server had an error."));
  }

  private static String finish(String model) {
    return choice(model, "{}", "\"stop\"");
  }

  private static String choice(String model, String delta, String finishReason) {
    return chunk(
        model,
        "\"choices\":[{\"index\":0,\"delta\":%s,\"finish_reason\":%s}]"
            .formatted(delta, finishReason));
  }

  private static String chunk(String model, String members) {
    return event(
        """
        {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1700000000,"model":%s,%s}"""
            .formatted(quote(model), members));
  }
}
