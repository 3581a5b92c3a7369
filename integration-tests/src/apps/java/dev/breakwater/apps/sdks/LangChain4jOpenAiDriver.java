package dev.breakwater.apps.sdks;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;

public final class LangChain4jOpenAiDriver extends LangChain4jDriver {
  @Override
  Models connect(String origin) {
    String base = origin + "/v1";
    return new Models(
        OpenAiChatModel.builder().baseUrl(base).apiKey(KEY).modelName(MODEL).build(),
        OpenAiStreamingChatModel.builder().baseUrl(base).apiKey(KEY).modelName(MODEL).build());
  }
}
