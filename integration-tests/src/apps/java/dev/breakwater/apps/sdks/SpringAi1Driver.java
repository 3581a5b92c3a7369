package dev.breakwater.apps.sdks;

import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.anthropic.api.AnthropicApi;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;

/** Spring AI 1.1, whose RestClient and WebClient find Reactor Netty on the class path. */
public abstract class SpringAi1Driver extends SpringAiDriver {
  public static final class OpenAi extends SpringAi1Driver {
    @Override
    ChatModel connect(String origin) {
      return OpenAiChatModel.builder()
          .openAiApi(OpenAiApi.builder().baseUrl(origin).apiKey(KEY).build())
          .defaultOptions(OpenAiChatOptions.builder().model(MODEL).build())
          .build();
    }
  }

  public static final class Anthropic extends SpringAi1Driver {
    @Override
    ChatModel connect(String origin) {
      return AnthropicChatModel.builder()
          .anthropicApi(AnthropicApi.builder().baseUrl(origin).apiKey(KEY).build())
          .defaultOptions(AnthropicChatOptions.builder().model(MODEL).maxTokens(100).build())
          .build();
    }
  }

  @Override
  public void shutDown() {
    SharedNettyPool.close();
  }
}
