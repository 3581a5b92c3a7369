package dev.breakwater.apps.sdks;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;

public final class LangChain4jAnthropicDriver extends LangChain4jDriver {
  @Override
  Models connect(String origin) {
    String base = origin + "/v1";
    return new Models(
        AnthropicChatModel.builder().baseUrl(base).apiKey(KEY).modelName(MODEL).build(),
        AnthropicStreamingChatModel.builder().baseUrl(base).apiKey(KEY).modelName(MODEL).build());
  }
}
