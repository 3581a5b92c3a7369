package dev.breakwater.dialect;

import dev.breakwater.config.Dialect;
import dev.breakwater.config.Provider;
import dev.breakwater.dialect.wire.JsonText;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The request of a background health check. */
public final class HealthProbe {

  /** Some models refuse a limit of 1, and OpenAI's floor is 16. */
  private static final int OUTPUT_TOKENS = 16;

  private static final String GREETING = "\"messages\":[{\"role\":\"user\",\"content\":\"Hi\"}]";

  private HealthProbe() {}

  /**
   * Builds a check of a provider that has a base URL.
   *
   * @param probe "models", "completion", or a path from the host's root
   * @param model used by {@code completion} only
   */
  public static Request of(Provider provider, @Nullable String apiKey, String probe, String model) {
    Url base = Objects.requireNonNull(provider.base(), "only a provider with a URL is checked");
    Dialect dialect = Objects.requireNonNullElse(provider.dialect(), Dialect.OPENAI);
    Destination destination = new Destination(provider, base, dialect);
    Map<String, String> headers = destination.headers(apiKey);
    if (dialect == Dialect.ANTHROPIC) {
      headers.putIfAbsent("anthropic-version", "2023-06-01");
    }
    if (probe.equals("completion")) {
      headers.putIfAbsent("content-type", "application/json");
      Url url = destination.url(chatOperation(dialect), model, List.of(), null);
      byte[] body = completion(destination, model).getBytes(StandardCharsets.UTF_8);
      return new Request("POST", url, Headers.of(headers), body);
    }
    Url url =
        probe.equals("models")
            ? destination.url(modelList(dialect), "", List.of(), null)
            : ofPath(destination, probe);
    return new Request("GET", url, Headers.of(headers), new byte[0]);
  }

  private static Url ofPath(Destination destination, String probe) {
    String[] pathAndQuery = probe.split("\\?", 2);
    return destination.at(pathAndQuery[0], pathAndQuery.length > 1 ? pathAndQuery[1] : null);
  }

  private static String modelList(Dialect dialect) {
    return switch (dialect) {
      case OPENAI, ANTHROPIC, GEMINI -> "/models";
      case OLLAMA -> "/api/tags";
      case COHERE -> "/v1/models";
      // Bedrock's runtime lists no models. Listing its jobs is as free, and needs the key too.
      case BEDROCK -> "/async-invoke";
    };
  }

  private static String chatOperation(Dialect dialect) {
    return switch (dialect) {
      case OPENAI -> "/chat/completions";
      case ANTHROPIC -> "/messages";
      case GEMINI -> ":generateContent";
      case OLLAMA -> "/api/chat";
      case COHERE -> "/v2/chat";
      case BEDROCK -> "/converse";
    };
  }

  private static String completion(Destination destination, String model) {
    String chat = "{\"model\":" + JsonText.quote(model) + "," + GREETING + ",";
    // OpenAI's reasoning models refuse max_tokens, and many compatible servers know nothing else.
    boolean openAi = List.of("openai", "azure").contains(destination.provider().vendor());
    String limit = openAi ? "\"max_completion_tokens\":" : "\"max_tokens\":";
    return switch (destination.dialect()) {
      case OPENAI, ANTHROPIC, COHERE -> chat + limit + OUTPUT_TOKENS + "}";
      case OLLAMA -> chat + "\"stream\":false,\"options\":{\"num_predict\":" + OUTPUT_TOKENS + "}}";
      case GEMINI ->
          "{\"contents\":[{\"role\":\"user\",\"parts\":[{\"text\":\"Hi\"}]}],"
              + ("\"generationConfig\":{\"maxOutputTokens\":" + OUTPUT_TOKENS + "}}");
      case BEDROCK ->
          "{\"messages\":[{\"role\":\"user\",\"content\":[{\"text\":\"Hi\"}]}],"
              + ("\"inferenceConfig\":{\"maxTokens\":" + OUTPUT_TOKENS + "}}");
    };
  }
}
