package dev.breakwater.dialect;

import dev.breakwater.config.Dialect;
import dev.breakwater.dialect.wire.JsonText;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes a fixed text as a finished chat answer that used no tokens. */
final class CannedChat {

  private static final String EVENT_STREAM = "text/event-stream";
  private static final String JSON = "application/json";

  private final Intent intent;
  private final String text;
  private final String model;
  private final String id = "breakwater" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Instant now = Instant.now();
  private final StringBuilder events = new StringBuilder();
  private int sequence;

  CannedChat(Intent intent, String text) {
    this.intent = intent;
    this.text = JsonText.quote(text);
    this.model = JsonText.quote(intent.model());
  }

  @Nullable LocalAnswer answer() {
    Dialect dialect = intent.dialect();
    if (dialect == null) {
      return null;
    }
    return switch (dialect) {
      case OPENAI -> intent.api() == Api.RESPONSES ? responses() : chatCompletion();
      case ANTHROPIC -> anthropic();
      case GEMINI -> gemini();
      case OLLAMA -> ollama();
      case BEDROCK, COHERE -> null;
    };
  }

  private LocalAnswer chatCompletion() {
    String message = "{\"role\":\"assistant\",\"content\":" + text + "}";
    String usage = ",\"usage\":{\"prompt_tokens\":0,\"completion_tokens\":0,\"total_tokens\":0}";
    if (!intent.streaming()) {
      return ok(JSON, completion("chat.completion", "message", message, "\"stop\"", usage));
    }
    data(completion("chat.completion.chunk", "delta", message, "null", ""));
    data(completion("chat.completion.chunk", "delta", "{}", "\"stop\"", usage));
    data("[DONE]");
    return ok(EVENT_STREAM, events);
  }

  private String completion(String object, String field, String value, String finish, String rest) {
    return """
        {"id":"chatcmpl-%s","object":"%s","created":%s,"model":%s,\
        "choices":[{"index":0,"%s":%s,"logprobs":null,"finish_reason":%s}]%s}\
        """
        .formatted(id, object, now.getEpochSecond(), model, field, value, finish, rest);
  }

  private LocalAnswer responses() {
    String part = outputText(text);
    String item = outputMessage("completed", part);
    if (!intent.streaming()) {
      return ok(JSON, response("completed", item));
    }
    String place = "\"item_id\":\"msg_" + id + "\",\"output_index\":0,\"content_index\":0,";
    String opened = outputMessage("in_progress", "");
    responseEvent("created", "\"response\":" + response("in_progress", ""));
    responseEvent("output_item.added", "\"output_index\":0,\"item\":" + opened);
    responseEvent("content_part.added", place + "\"part\":" + outputText("\"\""));
    responseEvent("output_text.delta", place + "\"logprobs\":[],\"delta\":" + text);
    responseEvent("output_text.done", place + "\"logprobs\":[],\"text\":" + text);
    responseEvent("content_part.done", place + "\"part\":" + part);
    responseEvent("output_item.done", "\"output_index\":0,\"item\":" + item);
    responseEvent("completed", "\"response\":" + response("completed", item));
    return ok(EVENT_STREAM, events);
  }

  private static String outputText(String quoted) {
    return "{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":" + quoted + "}";
  }

  private String outputMessage(String status, String content) {
    return """
        {"id":"msg_%s","type":"message","role":"assistant","status":"%s","content":[%s]}\
        """
        .formatted(id, status, content);
  }

  private String response(String status, String output) {
    return """
        {"id":"resp_%s","object":"response","created_at":%s,"status":"%s","model":%s,\
        "output":[%s],"error":null,"incomplete_details":null,"instructions":null,"metadata":{},\
        "parallel_tool_calls":false,"temperature":null,"top_p":null,"tool_choice":"auto",\
        "tools":[],"usage":{"input_tokens":0,"input_tokens_details":{"cached_tokens":0},\
        "output_tokens":0,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":0}}\
        """
        .formatted(id, now.getEpochSecond(), status, model, output);
  }

  private void responseEvent(String type, String fields) {
    event("response." + type, ",\"sequence_number\":" + sequence++ + "," + fields);
  }

  private LocalAnswer anthropic() {
    if (!intent.streaming()) {
      return ok(JSON, message("{\"type\":\"text\",\"text\":" + text + "}", "\"end_turn\""));
    }
    event("message_start", ",\"message\":" + message("", "null"));
    event(
        "content_block_start", ",\"index\":0,\"content_block\":{\"type\":\"text\",\"text\":\"\"}");
    event(
        "content_block_delta",
        ",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":" + text + "}");
    event("content_block_stop", ",\"index\":0");
    event(
        "message_delta",
        ",\"delta\":{\"stop_reason\":\"end_turn\",\"stop_sequence\":null}"
            + ",\"usage\":{\"output_tokens\":0}");
    event("message_stop", "");
    return ok(EVENT_STREAM, events);
  }

  private String message(String content, String stopReason) {
    return """
        {"id":"msg_%s","type":"message","role":"assistant","model":%s,"content":[%s],\
        "stop_reason":%s,"stop_sequence":null,"usage":{"input_tokens":0,"output_tokens":0}}\
        """
        .formatted(id, model, content, stopReason);
  }

  private LocalAnswer gemini() {
    String answer =
        """
        {"candidates":[{"content":{"role":"model","parts":[{"text":%s}]},"finishReason":"STOP",\
        "index":0}],"usageMetadata":{"promptTokenCount":0,"candidatesTokenCount":0,\
        "totalTokenCount":0},"modelVersion":%s,"responseId":"%s"}\
        """
            .formatted(text, model, id);
    if (!intent.streaming()) {
      return ok(JSON, answer);
    }
    if (intent.streamsArray()) {
      return ok(JSON, "[" + answer + "]");
    }
    data(answer);
    return ok(EVENT_STREAM, events);
  }

  private LocalAnswer ollama() {
    String done = "true,\"done_reason\":\"stop\",\"prompt_eval_count\":0,\"eval_count\":0";
    return intent.streaming()
        ? ok("application/x-ndjson", ollamaLine(text, "false") + ollamaLine("\"\"", done))
        : ok(JSON, ollamaLine(text, done));
  }

  private String ollamaLine(String content, String done) {
    String head = "{\"model\":" + model + ",\"created_at\":\"" + now + "\",";
    String message = "\"message\":{\"role\":\"assistant\",\"content\":" + content + "},";
    return head + message + "\"done\":" + done + "}\n";
  }

  private void event(String type, String moreFields) {
    events.append("event: ").append(type).append('\n');
    data("{\"type\":\"" + type + "\"" + moreFields + "}");
  }

  private void data(String json) {
    events.append("data: ").append(json).append("\n\n");
  }

  private static LocalAnswer ok(String contentType, CharSequence body) {
    return new LocalAnswer(
        200, Map.of("content-type", contentType), body.toString().getBytes(StandardCharsets.UTF_8));
  }
}
