package dev.breakwater.apps.sdks;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

/** Spring AI 2.0, which runs the official SDKs on an OkHttp client of its own. */
public abstract class SpringAi2Driver extends SpringAiDriver {
  /** A model cannot be closed, and the idle threads of its own pool would keep the JVM alive. */
  final ExecutorService dispatcher = Executors.newCachedThreadPool();

  public static final class OpenAi extends SpringAi2Driver {
    @Override
    ChatModel connect(String origin) {
      var options = OpenAiChatOptions.builder().baseUrl(origin + "/v1").apiKey(KEY).model(MODEL);
      return OpenAiChatModel.builder()
          .options(options.build())
          .httpClientBuilderCustomizer(http -> http.dispatcherExecutorService(dispatcher))
          .build();
    }
  }

  public static final class Anthropic extends SpringAi2Driver {
    @Override
    ChatModel connect(String origin) {
      var options = AnthropicChatOptions.builder().baseUrl(origin).apiKey(KEY).model(MODEL);
      return AnthropicChatModel.builder()
          .options(options.build())
          .httpClientBuilderCustomizer(http -> http.dispatcherExecutorService(dispatcher))
          .build();
    }
  }

  @Override
  public void shutDown() throws Exception {
    super.shutDown();
    dispatcher.shutdown();
  }
}
