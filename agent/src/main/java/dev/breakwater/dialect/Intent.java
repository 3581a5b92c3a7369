package dev.breakwater.dialect;

import dev.breakwater.config.Dialect;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks for. The dialect is told by the path, because relays and self-hosted models
 * are on unknown hosts.
 *
 * @param inference a recognised call of a model, embeddings included
 * @param model from the path or the body, at most 200 characters; empty if unknown
 * @param replayable may be resent after a failure that leaves open whether it was processed
 * @param pinned names state that the provider holds, so must stay on its origin and credential
 * @param signed has an AWS signature, so can only be resent byte for byte
 * @param plainChat a chat with no tools and no response schema
 * @param promptTokens an estimate: a token per four bytes of text, and a flat amount per medium
 * @param maxOutputTokens 0 if the request sets no limit
 * @param streamsArray asks Gemini for a stream as one growing JSON array, not as events
 */
public record Intent(
    @Nullable Dialect dialect,
    boolean inference,
    String model,
    boolean streaming,
    boolean replayable,
    boolean embedding,
    boolean pinned,
    boolean signed,
    boolean plainChat,
    long promptTokens,
    long maxOutputTokens,
    Api api,
    boolean streamsArray) {

  private static final int MAX_MODEL_LENGTH = 200;

  public static Intent of(Request request) {
    boolean signed = Credentials.isSigned(request);
    String method = request.method();
    Endpoint endpoint = method.equals("POST") ? Endpoint.of(request.url().path()) : null;
    if (endpoint == null) {
      boolean reads = method.equals("GET") || method.equals("HEAD");
      return noInference(null, reads ? Api.LOOKUP : Api.UNKNOWN, signed);
    }
    Api api = endpoint.api();
    if (api == Api.LOOKUP) {
      return noInference(endpoint.dialect(), api, signed);
    }
    RequestBody body = RequestBody.of(request);
    boolean conversation = api == Api.CHAT || api == Api.RESPONSES;
    // A conversation that the provider can read and we cannot may hold anything.
    boolean opaque = conversation && body.encoded && !body.readable;
    return new Intent(
        endpoint.dialect(),
        /* inference= */ true,
        shortened(endpoint.namesModel() ? endpoint.model() : body.model),
        body.stream == null ? endpoint.streamsByDefault() : body.stream,
        /* replayable= */ !opaque && !body.hasSideEffects,
        /* embedding= */ api == Api.EMBEDDING,
        /* pinned= */ opaque || body.namesHeldState,
        signed,
        /* plainChat= */ conversation && body.readable && !body.wantsMoreThanText,
        body.promptTokens(),
        body.maxOutputTokens,
        api,
        /* streamsArray= */ endpoint.dialect() == Dialect.GEMINI
            && endpoint.streamsByDefault()
            && !"sse".equals(Query.value(request.url().query(), "alt")));
  }

  /** Whether this is a two-way exchange, which has no request to capture or answer to hold. */
  public static boolean leftAlone(String path, Headers headers) {
    String upgrade = headers.first("upgrade");
    return (upgrade != null && upgrade.toLowerCase(Locale.ROOT).contains("websocket"))
        || path.endsWith("/invoke-with-bidirectional-stream");
  }

  private static Intent noInference(@Nullable Dialect dialect, Api api, boolean signed) {
    boolean replayable = api == Api.LOOKUP;
    return new Intent(
        dialect, false, "", false, replayable, false, false, signed, false, 0, 0, api, false);
  }

  private static String shortened(String model) {
    if (model.length() <= MAX_MODEL_LENGTH) {
      return model;
    }
    boolean splitsPair = Character.isHighSurrogate(model.charAt(MAX_MODEL_LENGTH - 1));
    return model.substring(0, splitsPair ? MAX_MODEL_LENGTH - 1 : MAX_MODEL_LENGTH);
  }
}
