package dev.breakwater.apps.storms;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Caller;
import dev.breakwater.it.storms.app.Player;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** openai-java with the retries that it comes with. */
public final class OpenAiApp {
  /** Clients derived from this one share its JSON mapper, which takes seconds to warm up. */
  private static final OpenAIClient WARM =
      OpenAIOkHttpClient.builder().baseUrl("http://127.0.0.1").apiKey("storm-key").build();

  private static final Map<String, OpenAIClient> CLIENTS = new ConcurrentHashMap<>();

  private OpenAiApp() {}

  public static void main(String[] arguments) throws Exception {
    Player.serve(
        arguments[0], plan -> (ask, onOutput) -> call(client(plan.originOf(ask)), ask, onOutput));
  }

  private static OpenAIClient client(String origin) {
    return CLIENTS.computeIfAbsent(
        origin, unused -> WARM.withOptions(options -> options.baseUrl(origin + "/v1")));
  }

  private static void call(OpenAIClient client, Ask ask, Runnable onOutput) {
    var request =
        ChatCompletionCreateParams.builder()
            .model(ask.model())
            .addUserMessage(ask.prompt())
            .build();
    if (!ask.stream()) {
      client.chat().completions().create(request);
      onOutput.run();
      return;
    }
    var response = client.chat().completions().createStreaming(request);
    response.stream()
        .flatMap(chunk -> chunk.choices().stream())
        .filter(choice -> choice.delta().content().orElse("").contains(Caller.FIRST_WORD))
        .forEach(choice -> onOutput.run());
  }
}
