package dev.breakwater.dialect;

/** What a stream event is, by its type or name. */
enum EventRole {
  UNKNOWN,
  /** Carries nothing, and could belong to any format. */
  KEEP_ALIVE,
  /** Belongs to a known format; only its fields can make it output. */
  STRUCTURE,
  OUTPUT,
  END,
  ERROR;

  static EventRole of(String type) {
    return switch (type) {
      case "" -> UNKNOWN;
      case "ping", "keepalive", "keep-alive", "heartbeat", "response.keep_alive", "metadata" ->
          KEEP_ALIVE;
      // OpenAI Responses, Anthropic, Cohere, Bedrock Converse.
      case "response.created",
          "response.queued",
          "response.in_progress",
          "response.output_item.added",
          "response.content_part.added",
          "response.reasoning_summary_part.added",
          "response.output_text.delta",
          "message_start",
          "content_block_start",
          "content_block_delta",
          "content_block_stop",
          "message_delta",
          "message-start",
          "content-start",
          "content-end",
          "stream-start",
          "messageStart",
          "contentBlockStart",
          "contentBlockStop" ->
          STRUCTURE;
      case "content-delta",
          "tool-plan-delta",
          "tool-call-start",
          "tool-call-delta",
          "text-generation",
          "tool-calls-chunk",
          "tool-calls-generation",
          "contentBlockDelta" ->
          OUTPUT;
      case "response.completed",
          "response.incomplete",
          "response.cancelled",
          "response.done",
          "message_stop",
          "message-end",
          "stream-end",
          "messageStop" ->
          END;
      case "error", "response.failed", "response.error" -> ERROR;
      // The Responses API gains kinds of output all the time.
      default -> type.startsWith("response.") ? OUTPUT : UNKNOWN;
    };
  }
}
