package dev.breakwater.apps.sdks;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import java.util.Optional;
import java.util.function.Consumer;

/** google-genai. */
public final class GoogleDriver extends SdkDriver<Client> {
  @Override
  Client connect(String origin) {
    HttpOptions endpoint = HttpOptions.builder().baseUrl(origin).build();
    return Client.builder().vertexAI(false).apiKey(KEY).httpOptions(endpoint).build();
  }

  @Override
  String ask(Client client, String prompt) {
    return client.models.generateContent(MODEL, prompt, null).text();
  }

  @Override
  void stream(Client client, String prompt, Consumer<String> onText) {
    try (var parts = client.models.generateContentStream(MODEL, prompt, null)) {
      parts.forEach(part -> Optional.ofNullable(part.text()).ifPresent(onText));
    }
  }
}
