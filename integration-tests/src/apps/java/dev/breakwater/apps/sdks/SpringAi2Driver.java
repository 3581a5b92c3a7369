package dev.breakwater.apps.sdks;

import com.anthropic.client.AnthropicClientAsync;
import com.openai.client.OpenAIClientAsync;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.beans.DirectFieldAccessor;

/** Spring AI 2.0, which runs the official SDKs on an OkHttp client of its own. */
public abstract class SpringAi2Driver extends SpringAiDriver {
  public static final class OpenAi extends SpringAi2Driver {
    @Override
    ChatModel connect(String origin) {
      var options = OpenAiChatOptions.builder().baseUrl(origin + "/v1").apiKey(KEY).model(MODEL);
      return OpenAiChatModel.builder().options(options.build()).build();
    }

    @Override
    void close(ChatModel model) {
      ((OpenAIClientAsync) field(model, "openAiClientAsync")).close();
    }
  }

  public static final class Anthropic extends SpringAi2Driver {
    @Override
    ChatModel connect(String origin) {
      var options = AnthropicChatOptions.builder().baseUrl(origin).apiKey(KEY).model(MODEL);
      return AnthropicChatModel.builder().options(options.build()).build();
    }

    @Override
    void close(ChatModel model) {
      ((AnthropicClientAsync) field(model, "anthropicClientAsync")).close();
    }
  }

  /** A model cannot be closed, and its SDK's idle threads would keep the JVM alive for a minute. */
  static Object field(ChatModel model, String name) {
    return new DirectFieldAccessor(model).getPropertyValue(name);
  }
}
