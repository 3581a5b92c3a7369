package dev.breakwater.apps.sdks;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.helpers.MessageAccumulator;
import com.anthropic.models.messages.MessageCreateParams;
import java.util.function.Consumer;

/** anthropic-java. */
public final class AnthropicDriver extends SdkDriver<AnthropicClient> {
  /** Views of one client share its JSON mapper, which takes seconds to warm up. */
  private final AnthropicClient root =
      AnthropicOkHttpClient.builder().baseUrl("http://127.0.0.1").apiKey(KEY).build();

  @Override
  AnthropicClient connect(String origin) {
    return root.withOptions(options -> options.baseUrl(origin));
  }

  @Override
  String ask(AnthropicClient client, String prompt) {
    return client.messages().create(message(prompt)).content().get(0).asText().text();
  }

  @Override
  void stream(AnthropicClient client, String prompt, Consumer<String> onText) {
    // It objects to events that come twice or out of order.
    var accumulator = MessageAccumulator.create();
    try (var events = client.messages().createStreaming(message(prompt))) {
      events.stream()
          .map(accumulator::accumulate)
          .flatMap(event -> event.contentBlockDelta().stream())
          .forEach(event -> onText.accept(event.delta().asText().text()));
    }
  }

  @Override
  public void shutDown() {
    root.close();
  }

  private static MessageCreateParams message(String prompt) {
    return MessageCreateParams.builder().model(MODEL).maxTokens(100).addUserMessage(prompt).build();
  }
}
