package dev.breakwater.dialect;

import dev.breakwater.http.Headers;
import org.jspecify.annotations.Nullable;

/** Gathers usage, which some dialects give as totals and others in parts. */
final class TokenCounts {

  private boolean seen;
  private long allInput;
  private long allOutput;
  private long input;
  private long cacheWrite;
  private long cacheRead;
  private long output;
  private long thoughts;

  /** Streams repeat running totals, and some repeat a count as 0, so the largest one stands. */
  void note(AnswerField field, long count) {
    seen |= count >= 0;
    switch (field) {
      case ALL_INPUT_TOKENS -> allInput = Math.max(allInput, count);
      case ALL_OUTPUT_TOKENS -> allOutput = Math.max(allOutput, count);
      case INPUT_TOKENS -> input = Math.max(input, count);
      case CACHE_WRITE_TOKENS -> cacheWrite = Math.max(cacheWrite, count);
      case CACHE_READ_TOKENS -> cacheRead = Math.max(cacheRead, count);
      case THOUGHT_TOKENS -> thoughts = Math.max(thoughts, count);
      default -> output = Math.max(output, count);
    }
  }

  void readBedrockHeaders(Headers headers) {
    String in = headers.first("x-amzn-bedrock-input-token-count");
    String out = headers.first("x-amzn-bedrock-output-token-count");
    note(AnswerField.ALL_INPUT_TOKENS, (int) Times.number(in));
    note(AnswerField.ALL_OUTPUT_TOKENS, (int) Times.number(out));
  }

  @Nullable Usage usage() {
    if (!seen) {
      return null;
    }
    return new Usage(
        allInput > 0 ? allInput : input + cacheWrite + cacheRead,
        allOutput > 0 ? allOutput : output + thoughts);
  }
}
