package dev.breakwater.demo.mock;

import static dev.breakwater.demo.mock.Json.quote;
import static dev.breakwater.demo.mock.Json.typedEvent;

/** OpenAI's Responses API. */
final class ResponsesFormat implements Format {
  private static final String ITEM = "\"sequence_number\":0,\"output_index\":0,";
  private static final String PART = ITEM + "\"item_id\":\"msg_1\",\"content_index\":0,";
  private static final String USAGE =
      """
      {"input_tokens":%d,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},\
      "output_tokens":%d,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":%d}"""
          .formatted(INPUT_TOKENS, OUTPUT_TOKENS, INPUT_TOKENS + OUTPUT_TOKENS);

  @Override
  public boolean serves(String path) {
    return path.endsWith("/responses");
  }

  @Override
  public String uri(String model, boolean stream) {
    return "/v1/responses";
  }

  @Override
  public String requestBody(String model, String prompt, boolean stream) {
    return "{\"model\":%s,\"input\":%s,\"stream\":%b}"
        .formatted(quote(model), quote(prompt), stream);
  }

  @Override
  public String answerBody(String model, String text) {
    return response(model, "completed", message("completed", part(text)), USAGE);
  }

  @Override
  public String errorBody(int status, String code, String message) {
    return new ChatFormat().errorBody(status, code, message);
  }

  @Override
  public String preamble(String model) {
    return lifecycle("response.created", response(model, "in_progress", "", "null"))
        + typedEvent("response.output_item.added", ITEM + "\"item\":" + message("in_progress", ""))
        + typedEvent("response.content_part.added", PART + "\"part\":" + part(""));
  }

  @Override
  public String delta(String model, String text) {
    return typedEvent(
        "response.output_text.delta", PART + "\"logprobs\":[],\"delta\":" + quote(text));
  }

  @Override
  public String ending(String model, String text) {
    String item = message("completed", part(text));
    return typedEvent("response.output_text.done", PART + "\"logprobs\":[],\"text\":" + quote(text))
        + typedEvent("response.content_part.done", PART + "\"part\":" + part(text))
        + typedEvent("response.output_item.done", ITEM + "\"item\":" + item)
        + lifecycle("response.completed", answerBody(model, text));
  }

  @Override
  public String errorEvent() {
    return typedEvent(
        "error",
        """
        "sequence_number":0,"code":"server_error","message":"The server had an error.","param":null
        """);
  }

  private static String lifecycle(String type, String response) {
    return typedEvent(type, "\"sequence_number\":0,\"response\":" + response);
  }

  private static String response(String model, String status, String output, String usage) {
    return """
        {"id":"resp_1","object":"response","created_at":1700000000,"status":"%s","error":null,\
        "incomplete_details":null,"instructions":null,"metadata":{},"model":%s,"output":[%s],\
        "parallel_tool_calls":true,"temperature":1,"tool_choice":"auto","tools":[],"top_p":1,\
        "usage":%s}"""
        .formatted(status, quote(model), output, usage);
  }

  private static String message(String status, String content) {
    return """
        {"id":"msg_1","type":"message","status":"%s","role":"assistant","content":[%s]}"""
        .formatted(status, content);
  }

  private static String part(String text) {
    return "{\"type\":\"output_text\",\"annotations\":[],\"text\":" + quote(text) + "}";
  }
}
