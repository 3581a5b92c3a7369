package dev.breakwater.apps.sdks;

import com.azure.ai.openai.OpenAIClient;
import com.azure.ai.openai.OpenAIClientBuilder;
import com.azure.ai.openai.models.ChatCompletionsOptions;
import com.azure.ai.openai.models.ChatRequestUserMessage;
import com.azure.core.credential.AzureKeyCredential;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** azure-ai-openai, which sends a key only over TLS. */
public final class AzureOpenAiDriver extends SdkDriver<OpenAIClient> {
  @Override
  OpenAIClient connect(String origin) {
    var key = new AzureKeyCredential(KEY);
    return new OpenAIClientBuilder().endpoint(origin).credential(key).buildClient();
  }

  @Override
  String ask(OpenAIClient client, String prompt) {
    var answer = client.getChatCompletions(MODEL, chat(prompt));
    return answer.getChoices().get(0).getMessage().getContent();
  }

  @Override
  void stream(OpenAIClient client, String prompt, Consumer<String> onText) {
    for (var chunk : client.getChatCompletionsStream(MODEL, chat(prompt))) {
      chunk.getChoices().stream()
          .map(choice -> choice.getDelta().getContent())
          .filter(Objects::nonNull)
          .forEach(onText);
    }
  }

  @Override
  public void shutDown() {
    SharedNettyPool.close();
  }

  private static ChatCompletionsOptions chat(String prompt) {
    return new ChatCompletionsOptions(List.of(new ChatRequestUserMessage(prompt)));
  }
}
