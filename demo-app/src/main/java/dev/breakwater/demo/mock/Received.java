package dev.breakwater.demo.mock;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request as the mock provider received it, and what became of its reply. */
public final class Received {
  private static final Pattern MODEL_IN_PATH = Pattern.compile("/(?:models?|deployments)/([^/:]+)");

  private final long arrivedNanos = System.nanoTime();
  private final String method;
  private final String uri;
  private final Map<String, String> headers = new TreeMap<>();
  private final byte[] body;
  private final boolean http2;
  private volatile @Nullable JsonNode json;
  private volatile boolean disconnected;

  Received(FullHttpRequest request, boolean http2) {
    this.method = request.method().name();
    this.uri = request.uri();
    this.body = ByteBufUtil.getBytes(request.content());
    this.http2 = http2;
    for (Map.Entry<String, String> header : request.headers()) {
      headers.merge(
          header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (a, b) -> a + ", " + b);
    }
  }

  public String method() {
    return method;
  }

  /** The path and the query. */
  public String uri() {
    return uri;
  }

  public String path() {
    return new QueryStringDecoder(uri).rawPath();
  }

  /** Names are in lower case, and repeated values are joined by commas. */
  public Map<String, String> headers() {
    return Collections.unmodifiableMap(headers);
  }

  public byte[] body() {
    return body.clone();
  }

  public String text() {
    return new String(body, UTF_8);
  }

  /** The body as JSON; a missing node if it is anything else. */
  public JsonNode json() {
    JsonNode parsed = json;
    if (parsed == null) {
      parsed = Json.parse(body);
      json = parsed;
    }
    return parsed;
  }

  /** The model named in the path or else in the body; empty if there is none. */
  public String model() {
    Matcher inPath = MODEL_IN_PATH.matcher(uri);
    return inPath.find() ? inPath.group(1) : json().path("model").asText();
  }

  public boolean http2() {
    return http2;
  }

  public Duration since(Received earlier) {
    return Duration.ofNanos(arrivedNanos - earlier.arrivedNanos);
  }

  /** Whether the client went away before the reply had ended. */
  public boolean disconnected() {
    return disconnected;
  }

  void markDisconnected() {
    disconnected = true;
  }

  @Override
  public String toString() {
    return method + " " + uri + " " + model();
  }
}
