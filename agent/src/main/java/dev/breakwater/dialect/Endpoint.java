package dev.breakwater.dialect;

import static dev.breakwater.config.Dialect.ANTHROPIC;
import static dev.breakwater.config.Dialect.BEDROCK;
import static dev.breakwater.config.Dialect.COHERE;
import static dev.breakwater.config.Dialect.GEMINI;
import static dev.breakwater.config.Dialect.OLLAMA;
import static dev.breakwater.config.Dialect.OPENAI;
import static dev.breakwater.dialect.Api.CHAT;
import static dev.breakwater.dialect.Api.EMBEDDING;
import static dev.breakwater.dialect.Api.LOOKUP;
import static dev.breakwater.dialect.Api.OTHER_INFERENCE;
import static dev.breakwater.dialect.Api.RESPONSES;

import dev.breakwater.config.Dialect;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A known operation, told by the end of a POST's path.
 *
 * @param prefix the path before the operation, and before the model if the path names one
 * @param pathModel the model as the path spells it; empty if the body names it
 * @param suffix the operation, such as {@code /chat/completions} or {@code :generateContent}
 */
record Endpoint(Dialect dialect, Api api, String prefix, String pathModel, String suffix) {

  private record Operation(String suffix, Dialect dialect, Api api) {}

  /** The first match counts, so a suffix comes before any shorter one that it ends with. */
  private static final List<Operation> OPERATIONS =
      List.of(
          new Operation("/chat/completions", OPENAI, CHAT),
          new Operation("/responses", OPENAI, RESPONSES),
          new Operation("/messages", ANTHROPIC, CHAT),
          new Operation(":generateContent", GEMINI, CHAT),
          new Operation(":streamGenerateContent", GEMINI, CHAT),
          new Operation("/api/chat", OLLAMA, CHAT),
          new Operation("/api/generate", OLLAMA, OTHER_INFERENCE),
          new Operation("/api/embed", OLLAMA, EMBEDDING),
          new Operation("/api/embeddings", OLLAMA, EMBEDDING),
          new Operation("/embeddings", OPENAI, EMBEDDING),
          new Operation("/completions", OPENAI, OTHER_INFERENCE),
          new Operation("/moderations", OPENAI, OTHER_INFERENCE),
          new Operation("/audio/speech", OPENAI, OTHER_INFERENCE),
          new Operation("/audio/transcriptions", OPENAI, OTHER_INFERENCE),
          new Operation("/audio/translations", OPENAI, OTHER_INFERENCE),
          new Operation("/images/generations", OPENAI, OTHER_INFERENCE),
          new Operation("/images/edits", OPENAI, OTHER_INFERENCE),
          new Operation("/images/variations", OPENAI, OTHER_INFERENCE),
          new Operation("/responses/input_tokens", OPENAI, LOOKUP),
          new Operation("/messages/count_tokens", ANTHROPIC, LOOKUP),
          new Operation(":rawPredict", ANTHROPIC, CHAT),
          new Operation(":streamRawPredict", ANTHROPIC, CHAT),
          new Operation(":embedContent", GEMINI, EMBEDDING),
          new Operation(":batchEmbedContents", GEMINI, EMBEDDING),
          new Operation(":predict", GEMINI, EMBEDDING),
          new Operation(":countTokens", GEMINI, LOOKUP),
          new Operation("/converse", BEDROCK, CHAT),
          new Operation("/converse-stream", BEDROCK, CHAT),
          new Operation("/invoke", BEDROCK, OTHER_INFERENCE),
          new Operation("/invoke-with-response-stream", BEDROCK, OTHER_INFERENCE),
          new Operation("/count-tokens", BEDROCK, LOOKUP),
          new Operation("/v1/chat", COHERE, CHAT),
          new Operation("/v2/chat", COHERE, CHAT),
          new Operation("/v1/embed", COHERE, EMBEDDING),
          new Operation("/v2/embed", COHERE, EMBEDDING),
          new Operation("/v2/rerank", COHERE, OTHER_INFERENCE),
          new Operation("/rerank", OPENAI, OTHER_INFERENCE));

  /** Under one of these, a familiar ending means something else: /threads/{id}/messages. */
  private static final Set<String> STORED_THINGS =
      Set.of(
          ("agents assistants batches chatkit containers conversations datasets evals files"
                  + " fine_tuning interactions realtime runs sessions skills threads uploads"
                  + " vector_stores videos")
              .split(" ", -1));

  static @Nullable Endpoint of(String rawPath) {
    String path = rawPath.endsWith("/") ? rawPath.substring(0, rawPath.length() - 1) : rawPath;
    for (Operation operation : OPERATIONS) {
      if (path.endsWith(operation.suffix)) {
        return of(operation, path.substring(0, path.length() - operation.suffix.length()));
      }
    }
    if (path.endsWith("/search") && path.contains("/vector_stores/")) {
      return new Endpoint(OPENAI, LOOKUP, path.substring(0, path.lastIndexOf('/')), "", "/search");
    }
    return null;
  }

  private static @Nullable Endpoint of(Operation operation, String before) {
    int slash = before.lastIndexOf('/');
    String last = before.substring(slash + 1);
    String owner =
        slash <= 0 ? "" : before.substring(before.lastIndexOf('/', slash - 1) + 1, slash);
    if (operation.dialect == BEDROCK) {
      // An ARN has slashes, which not every client escapes.
      int model = before.indexOf("/model/");
      return model < 0 ? null : naming(operation, before, model + "/model/".length());
    }
    if (operation.suffix.charAt(0) == ':' || owner.equals("deployments")) {
      return naming(operation, before, slash + 1);
    }
    if (STORED_THINGS.contains(last) || STORED_THINGS.contains(owner)) {
      return null;
    }
    return new Endpoint(operation.dialect, operation.api, before, "", operation.suffix);
  }

  private static Endpoint naming(Operation operation, String before, int modelStart) {
    String model = before.substring(modelStart);
    String prefix = before.substring(0, modelStart);
    return new Endpoint(
        operation.dialect, apiOf(operation, model), prefix, model, operation.suffix);
  }

  /** Some operations serve every kind of model, so that only its name tells what they do. */
  private static Api apiOf(Operation operation, String model) {
    return switch (operation.suffix) {
      case "/invoke" -> model.contains("embed") ? EMBEDDING : OTHER_INFERENCE;
      case ":predict" -> model.startsWith("imagen") ? OTHER_INFERENCE : EMBEDDING;
      case ":rawPredict", ":streamRawPredict" ->
          model.startsWith("claude") ? CHAT : OTHER_INFERENCE;
      default -> operation.api;
    };
  }

  boolean namesModel() {
    return !pathModel.isEmpty();
  }

  /** Azure's older form: /openai/deployments/{name}/chat/completions. */
  boolean isDeployment() {
    return namesModel() && dialect == OPENAI;
  }

  String model() {
    if (pathModel.indexOf('%') < 0) {
      return pathModel;
    }
    try {
      return URLDecoder.decode(pathModel.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException malformed) {
      return pathModel;
    }
  }

  /** Whether the answer streams when the body does not say. */
  boolean streamsByDefault() {
    return suffix.startsWith(":stream")
        || suffix.endsWith("-stream")
        || (dialect == OLLAMA && api != EMBEDDING);
  }
}
