package dev.breakwater.dialect;

import dev.breakwater.config.Dialect;
import dev.breakwater.config.Provider;
import dev.breakwater.dialect.wire.JsonText;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a request into the same request for another model, key or provider. */
public final class Rewrite {

  /** These describe one message on one connection, so the client works them out afresh. */
  static final Set<String> SET_BY_CLIENT = Set.of("host", "content-length", "transfer-encoding");

  private static final Set<String> TRAVELLING_HEADERS =
      Set.of(
          "accept",
          "accept-encoding",
          "content-type",
          "user-agent",
          "anthropic-version",
          "anthropic-beta",
          "openai-beta",
          "traceparent");

  private static final Set<String> TRAVELLING_PARAMETERS = Set.of("alt", "beta");

  private Rewrite() {}

  /** Whether a header of the app's may be sent to another provider. */
  public static boolean travels(String headerName) {
    return TRAVELLING_HEADERS.contains(headerName.toLowerCase(Locale.ROOT));
  }

  /**
   * The request as {@code to} expects it for this model. Of the body, only the model changes.
   *
   * @param apiKey null keeps the app's credential on the same provider, and sends none to another
   * @return null if it cannot be done, or must not be: the dialect differs, the body is not plain
   *     JSON, or the request is signed, pinned to its account, or an embedding by another model
   */
  public static @Nullable Request to(
      Request request,
      Intent intent,
      Provider from,
      Provider to,
      String model,
      @Nullable String apiKey) {
    Endpoint endpoint = intent.inference() ? Endpoint.of(request.url().path()) : null;
    boolean sameModel = model.equals(intent.model());
    if (endpoint == null
        || intent.signed()
        || (!sameModel && (intent.embedding() || model.isEmpty()))
        || model.matches("\\.\\.?")) {
      return null;
    }
    Url base = to.base();
    boolean atBase = base == null || base.sameOrigin(request.url());
    // One provider can have many hosts, and a configured key belongs to the one in its URL.
    boolean stays = to.name().equals(from.name()) && (atBase || apiKey == null);
    if (intent.pinned() && (!stays || apiKey != null)) {
      return null;
    }
    if (stays) {
      Destination here = new Destination(to, request.url(), endpoint.dialect());
      byte[] body = sameModel ? request.body() : body(request, endpoint, intent, model);
      Map<String, String> added = atBase ? here.headers(apiKey) : Map.of();
      Url url = stayingUrl(request.url(), endpoint, sameModel ? null : model, apiKey != null);
      return body == null ? null : assemble(request, url, body, added, false, apiKey != null);
    }
    if (base == null || !speaks(to, endpoint)) {
      return null;
    }
    Destination there = new Destination(to, base, endpoint.dialect());
    byte[] body = body(request, endpoint, intent, model);
    Url url = movedUrl(request.url(), endpoint, there, model);
    return body == null ? null : assemble(request, url, body, there.headers(apiKey), true, true);
  }

  /** Claude on Vertex has a body of its own, which Anthropic's API would refuse. */
  private static boolean speaks(Provider provider, Endpoint endpoint) {
    return (provider.dialect() == null || provider.dialect() == endpoint.dialect())
        && !(endpoint.dialect() == Dialect.ANTHROPIC && endpoint.namesModel());
  }

  private static Url stayingUrl(Url url, Endpoint endpoint, @Nullable String model, boolean rekey) {
    String path =
        model != null && endpoint.namesModel()
            ? endpoint.prefix() + Destination.segment(model) + endpoint.suffix()
            : url.path();
    List<String> query = new ArrayList<>(Query.parameters(url.query()));
    query.removeIf(parameter -> rekey && Query.nameOf(parameter).equals(Credentials.QUERY_KEY));
    return new Url(url.scheme(), url.host(), url.port(), path, Query.of(query));
  }

  private static Url movedUrl(Url url, Endpoint endpoint, Destination there, String model) {
    List<String> query = new ArrayList<>(Query.parameters(url.query()));
    query.removeIf(parameter -> !TRAVELLING_PARAMETERS.contains(Query.nameOf(parameter)));
    String apiVersion =
        endpoint.isDeployment() ? Query.value(url.query(), Destination.API_VERSION) : null;
    return there.url(endpoint.suffix(), model, query, apiVersion);
  }

  private static byte @Nullable [] body(
      Request request, Endpoint endpoint, Intent intent, String model) {
    RequestBody found = RequestBody.of(request);
    // With two model fields, which one counts is up to the server.
    if (!found.readable || found.encoded || found.modelFields > 1) {
      return null;
    }
    byte[] body = request.body();
    boolean inPathOnly = endpoint.namesModel() && !endpoint.isDeployment();
    if (inPathOnly || (!endpoint.namesModel() && model.equals(intent.model()))) {
      return body;
    }
    if (found.modelFields == 1) {
      return splice(body, found.modelStart, found.modelEnd, JsonText.quote(model));
    }
    int inside = found.objectStart + 1;
    int next = inside;
    while (body[next] != '"' && body[next] != '}') {
      next++;
    }
    String field = "\"model\":" + JsonText.quote(model) + (body[next] == '"' ? "," : "");
    return splice(body, inside, inside, field);
  }

  private static byte[] splice(byte[] body, int from, int to, String replacement) {
    byte[] middle = replacement.getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(body.length - (to - from) + middle.length)
        .put(body, 0, from)
        .put(middle)
        .put(body, to, body.length - to)
        .array();
  }

  private static Request assemble(
      Request request,
      Url url,
      byte[] body,
      Map<String, String> added,
      boolean moved,
      boolean rekey) {
    List<Map.Entry<String, String>> headers = new ArrayList<>();
    request
        .headers()
        .forEach(
            (spelled, value) -> {
              String name = spelled.toLowerCase(Locale.ROOT);
              boolean allowed =
                  moved ? travels(name) : !(rekey && Credentials.HEADERS.contains(name));
              if (allowed && !SET_BY_CLIENT.contains(name) && !added.containsKey(name)) {
                headers.add(Map.entry(spelled, value));
              }
            });
    headers.addAll(added.entrySet());
    return new Request(request.method(), url, Headers.of(headers), body);
  }
}
