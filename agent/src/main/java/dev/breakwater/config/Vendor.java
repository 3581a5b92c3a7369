package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A built-in provider.
 *
 * @param base null where it depends on the account or region
 * @param compatibleBase where a vendor with a dialect of its own also speaks OpenAI's, else empty
 */
record Vendor(
    String name,
    Dialect dialect,
    @Nullable Url base,
    String compatibleBase,
    List<HostPattern> hosts) {

  static final List<Vendor> ALL =
      List.of(
          openAiLike("openai", "/v1", "api.openai.com", "*.api.openai.com"),
          openAiLike(
              "azure",
              null,
              "*.openai.azure.com",
              "*.services.ai.azure.com",
              "*.cognitiveservices.azure.com"),
          of(
              "anthropic",
              Dialect.ANTHROPIC,
              "/v1",
              "https://api.anthropic.com/v1",
              "api.anthropic.com"),
          of(
              "gemini",
              Dialect.GEMINI,
              "/v1beta",
              "https://generativelanguage.googleapis.com/v1beta/openai",
              "generativelanguage.googleapis.com"),
          of(
              "vertex",
              Dialect.GEMINI,
              null,
              "https://aiplatform.googleapis.com/v1/projects/PROJECT/locations/LOCATION/endpoints/openapi",
              "aiplatform.googleapis.com",
              "*-aiplatform.googleapis.com",
              "aiplatform.*.rep.googleapis.com"),
          of(
              "bedrock",
              Dialect.BEDROCK,
              null,
              "https://bedrock-runtime.REGION.amazonaws.com/openai/v1",
              "bedrock-runtime.*.amazonaws.com",
              "bedrock-runtime-fips.*.amazonaws.com",
              "bedrock-mantle.*.api.aws"),
          openAiLike("deepseek", "/v1", "api.deepseek.com"),
          openAiLike("mistral", "/v1", "api.mistral.ai"),
          openAiLike("groq", "/openai/v1", "api.groq.com"),
          openAiLike("openrouter", "/api/v1", "openrouter.ai"),
          openAiLike("xai", "/v1", "api.x.ai"),
          openAiLike("together", "/v1", "api.together.ai", "api.together.xyz"),
          of(
              "cohere",
              Dialect.COHERE,
              "/v2",
              "https://api.cohere.ai/compatibility/v1",
              "api.cohere.com",
              "api.cohere.ai"),
          openAiLike("holysheep", "/v1", "api.holysheep.ai"));

  private static Vendor openAiLike(String name, @Nullable String path, String... hosts) {
    return of(name, Dialect.OPENAI, path, "", hosts);
  }

  private static Vendor of(
      String name, Dialect dialect, @Nullable String path, String compatibleBase, String... hosts) {
    List<HostPattern> patterns = new ArrayList<>();
    for (String host : hosts) {
      patterns.add(HostPattern.parse(host));
    }
    Url base = path == null ? null : new Url("https", hosts[0], 443, path, null);
    return new Vendor(name, dialect, base, compatibleBase, List.copyOf(patterns));
  }

  static @Nullable Vendor named(String name) {
    for (Vendor vendor : ALL) {
      if (vendor.name.equals(name)) {
        return vendor;
      }
    }
    return null;
  }

  static @Nullable Vendor at(String host) {
    for (Vendor vendor : ALL) {
      for (HostPattern pattern : vendor.hosts) {
        if (pattern.matches(host, HostPattern.ANY_PORT)) {
          return vendor;
        }
      }
    }
    return null;
  }

  /** What is spoken under a base URL that the user gave for this vendor. */
  Dialect dialectAt(Url url) {
    String path = url.path();
    if (path.endsWith("/anthropic") || path.endsWith("/anthropic/v1")) {
      return Dialect.ANTHROPIC;
    }
    boolean compatible =
        url.toString().equals(compatibleBase)
            || path.endsWith("/openai")
            || path.endsWith("/openai/v1")
            || path.endsWith("/endpoints/openapi")
            || path.endsWith("/compatibility/v1")
            || url.host().startsWith("bedrock-mantle.");
    return compatible ? Dialect.OPENAI : dialect;
  }
}
