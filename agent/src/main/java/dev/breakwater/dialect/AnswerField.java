package dev.breakwater.dialect;

import dev.breakwater.dialect.wire.FieldTree;

/**
 * The fields of an answer or a stream event that matter. All dialects share one table, because a
 * path does not always tell what comes back: Vertex and Bedrock relay each model's own format.
 */
enum AnswerField {
  EVENT(""),
  TYPE("type event_type"),
  OBJECT("object"),
  /** Is only there in a format that we know. */
  MARK("usageMetadata promptFeedback messageStart"),
  OUTPUT(
      "choices.text choices.delta.content choices.delta.reasoning choices.delta.reasoning_content"
          + " choices.delta.reasoning_details choices.delta.refusal choices.delta.tool_calls"
          + " choices.delta.function_call choices.delta.audio choices.delta.images"
          + " choices.message.content choices.message.tool_calls"
          + " delta.text delta.thinking delta.partial_json delta.signature delta.citation"
          + " content_block.text content_block.thinking content_block.data content_block.content"
          + " candidates.content.parts.text candidates.content.parts.functionCall"
          + " candidates.content.parts.inlineData candidates.content.parts.executableCode"
          + " candidates.content.parts.codeExecutionResult"
          + " message.content message.thinking message.tool_calls thinking contentBlockDelta"),
  /** Output where it is a string; in other dialects the same name holds an object. */
  OUTPUT_IF_TEXT("delta response"),
  CHOICE("choices candidates"),
  CHOICE_INDEX("choices.index candidates.index"),
  CHOICE_FINISH("choices.finish_reason candidates.finishReason"),
  FINISH(
      "finish_reason stop_reason delta.finish_reason delta.stop_reason promptFeedback.blockReason"
          + " messageStop.stopReason"),
  DONE("done"),
  ERROR("error choices.error response.error"),
  ERROR_CODE("code"),
  ERROR_MESSAGE("message"),
  ALL_INPUT_TOKENS(
      "usage.prompt_tokens x_groq.usage.prompt_tokens usageMetadata.promptTokenCount"
          + " prompt_eval_count amazon-bedrock-invocationMetrics.inputTokenCount"
          + " usage.billed_units.input_tokens delta.usage.billed_units.input_tokens"
          + " meta.billed_units.input_tokens response.meta.billed_units.input_tokens"),
  ALL_OUTPUT_TOKENS(
      "usage.completion_tokens x_groq.usage.completion_tokens eval_count"
          + " amazon-bedrock-invocationMetrics.outputTokenCount"
          + " usage.billed_units.output_tokens delta.usage.billed_units.output_tokens"
          + " meta.billed_units.output_tokens response.meta.billed_units.output_tokens"),
  INPUT_TOKENS(
      "usage.inputTokens message.usage.input_tokens response.usage.input_tokens"
          + " usage.tokens.input_tokens delta.usage.tokens.input_tokens"),
  CACHE_WRITE_TOKENS(
      "usage.cache_creation_input_tokens message.usage.cache_creation_input_tokens"
          + " usage.cacheWriteInputTokens"),
  CACHE_READ_TOKENS("usage.cacheReadInputTokens message.usage.cache_read_input_tokens"),
  OUTPUT_TOKENS(
      "usage.outputTokens message.usage.output_tokens response.usage.output_tokens"
          + " usage.tokens.output_tokens delta.usage.tokens.output_tokens"
          + " usageMetadata.candidatesTokenCount"),
  THOUGHT_TOKENS("usageMetadata.thoughtsTokenCount");

  static final FieldTree<AnswerField> TREE = new FieldTree<>();

  static {
    for (AnswerField field : values()) {
      TREE.tag(field, field.paths);
    }
  }

  private final String paths;

  AnswerField(String paths) {
    this.paths = paths;
  }
}
