package dev.breakwater.apps.sdks;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionChunk;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import java.util.function.Consumer;

/** openai-java. */
public abstract class OpenAiDriver extends SdkDriver<OpenAIClient> {
  /** Views of one client share its JSON mapper, which takes seconds to warm up. */
  private final OpenAIClient root =
      OpenAIOkHttpClient.builder().baseUrl("http://127.0.0.1").apiKey(KEY).build();

  public static final class Blocking extends OpenAiDriver {
    @Override
    String ask(OpenAIClient client, String prompt) {
      return text(client.chat().completions().create(chat(prompt)));
    }

    @Override
    void stream(OpenAIClient client, String prompt, Consumer<String> onText) {
      try (var chunks = client.chat().completions().createStreaming(chat(prompt))) {
        chunks.stream().forEach(chunk -> read(chunk, onText));
      }
    }
  }

  public static final class Async extends OpenAiDriver {
    @Override
    String ask(OpenAIClient client, String prompt) throws Exception {
      return text(client.async().chat().completions().create(chat(prompt)).get());
    }

    @Override
    void stream(OpenAIClient client, String prompt, Consumer<String> onText) throws Exception {
      var chunks = client.async().chat().completions().createStreaming(chat(prompt));
      chunks.subscribe(chunk -> read(chunk, onText)).onCompleteFuture().get();
    }
  }

  @Override
  OpenAIClient connect(String origin) {
    return root.withOptions(options -> options.baseUrl(origin + "/v1"));
  }

  @Override
  public void shutDown() {
    root.close();
  }

  static ChatCompletionCreateParams chat(String prompt) {
    return ChatCompletionCreateParams.builder().model(MODEL).addUserMessage(prompt).build();
  }

  static String text(ChatCompletion answer) {
    return answer.validate().choices().get(0).message().content().orElseThrow();
  }

  static void read(ChatCompletionChunk chunk, Consumer<String> onText) {
    chunk.validate().choices().forEach(choice -> choice.delta().content().ifPresent(onText));
  }
}
