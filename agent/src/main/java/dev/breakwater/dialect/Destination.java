package dev.breakwater.dialect;

import dev.breakwater.config.Dialect;
import dev.breakwater.config.Provider;
import dev.breakwater.http.Url;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to address a provider in one dialect: where its operations lie, and how it takes a key. */
record Destination(Provider provider, Url base, Dialect dialect) {

  static final String API_VERSION = "api-version";

  private static final String DEFAULT_API_VERSION = "2024-10-21";
  private static final String DEPLOYMENTS = "/openai/deployments";
  private static final Pattern VERSION = Pattern.compile("/v\\d[a-z\\d]*(?=/|$)");

  /** The model as one segment of a path. */
  static String segment(String model) {
    return URLEncoder.encode(model, StandardCharsets.UTF_8).replace("+", "%20").replace("%40", "@");
  }

  /**
   * The URL of an operation.
   *
   * @param parameters of the query; those in the base URL are added, and win
   * @param apiVersion the version of Azure's deployment API that the app asked for, if it did
   */
  Url url(String suffix, String model, List<String> parameters, @Nullable String apiVersion) {
    List<String> query = new ArrayList<>(parameters);
    boolean deployment = usesDeployment(suffix, apiVersion);
    if (deployment) {
      query.add(API_VERSION + "=" + (apiVersion == null ? DEFAULT_API_VERSION : apiVersion));
    }
    List<String> own = Query.parameters(base.query());
    List<String> ownNames = own.stream().map(Query::nameOf).toList();
    query.removeIf(parameter -> ownNames.contains(Query.nameOf(parameter)));
    query.addAll(own);
    String root = deployment ? azureRoot() + DEPLOYMENTS + "/" + segment(model) : root();
    if (dialect == Dialect.GEMINI && suffix.startsWith(":")) {
      root += "/models/" + segment(model.replaceFirst("^models/", ""));
    } else if (dialect == Dialect.BEDROCK && !model.isEmpty()) {
      root += "/model/" + segment(model);
    }
    return at(root + suffix, Query.of(query));
  }

  Url at(String path, @Nullable String query) {
    return new Url(base.scheme(), base.host(), base.port(), path, query);
  }

  /** The provider's key and its own headers, by lower-case name. */
  Map<String, String> headers(@Nullable String apiKey) {
    Map<String, String> headers = new LinkedHashMap<>();
    if (apiKey != null) {
      if (dialect == Dialect.ANTHROPIC && !provider.vendor().equals("vertex")) {
        headers.put("x-api-key", apiKey);
      } else if (dialect == Dialect.GEMINI) {
        headers.put("x-goog-api-key", apiKey);
      } else if (isAzure()) {
        headers.put("api-key", apiKey);
      } else {
        headers.put("authorization", "Bearer " + apiKey);
      }
    }
    provider.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
    headers.keySet().removeAll(Rewrite.SET_BY_CLIENT);
    return headers;
  }

  /** The path that operations follow. A base URL may be given with or without its version. */
  private String root() {
    String path = basePath();
    boolean versioned = VERSION.matcher(path).find();
    return switch (dialect) {
      case OPENAI -> isAzure() && !namesAzureApi() ? azureRoot() + "/openai/v1" : openAiRoot(path);
      case ANTHROPIC -> path.matches(".*/v\\d+") ? path : path + "/v1";
      case GEMINI -> {
        if (path.matches(".*/locations/[^/]+")) {
          yield path + "/publishers/google";
        }
        yield versioned ? path : path + "/v1beta";
      }
      case OLLAMA, COHERE -> path.replaceFirst("/(api|v\\d)$", "");
      case BEDROCK -> path;
    };
  }

  private static String openAiRoot(String path) {
    return path.isEmpty() ? "/v1" : path;
  }

  private boolean isAzure() {
    return provider.vendor().equals("azure")
        || base.host().endsWith(".azure.com")
        || base.path().contains(DEPLOYMENTS);
  }

  /** Azure has two forms. The base URL picks one, or else the app's own form is kept. */
  private boolean usesDeployment(String suffix, @Nullable String apiVersion) {
    boolean perModel = !suffix.equals("/responses") && !suffix.equals("/models");
    boolean asked =
        base.path().contains(DEPLOYMENTS)
            || apiVersion != null
            || Query.value(base.query(), API_VERSION) != null;
    return dialect == Dialect.OPENAI && isAzure() && !namesAzureApi() && perModel && asked;
  }

  /** Whether the base goes beyond the resource, to an API that takes the model in the body. */
  private boolean namesAzureApi() {
    String path = basePath();
    return !path.isEmpty() && !path.endsWith("/openai") && !path.contains(DEPLOYMENTS);
  }

  private String azureRoot() {
    String path = basePath();
    int openAi =
        path.contains(DEPLOYMENTS) ? path.indexOf(DEPLOYMENTS) : path.lastIndexOf("/openai");
    return openAi < 0 ? path : path.substring(0, openAi);
  }

  private String basePath() {
    String path = base.path();
    return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
  }
}
