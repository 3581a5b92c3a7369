package dev.breakwater.it.puppet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A request for a driver to make.
 *
 * @param body empty for none
 * @param streamed whether the app reads the answer piece by piece, rather than asking for it whole
 * @param timeout the app's own limit on the call; null for none
 */
public record Call(
    String method,
    String url,
    Map<String, String> headers,
    String body,
    BodyKind bodyKind,
    boolean streamed,
    Duration timeout)
    implements Serializable {

  /** How the app hands the body to its client. */
  public enum BodyKind {
    BYTES,
    /** A stream that can be read once, with its length declared. */
    ONE_SHOT,
    /** A stream that can be read once, with no length. */
    UNKNOWN_LENGTH
  }

  public static Call get(String url) {
    return new Call("GET", url, Map.of(), "", BodyKind.BYTES, false, null);
  }

  public static Call post(String url, String json) {
    return new Call("POST", url, Map.of(), json, BodyKind.BYTES, false, null)
        .header("content-type", "application/json");
  }

  public Call header(String name, String value) {
    var changed = new LinkedHashMap<>(headers);
    changed.put(name, value);
    return new Call(method, url, changed, body, bodyKind, streamed, timeout);
  }

  public Call withUrl(String other) {
    return new Call(method, other, headers, body, bodyKind, streamed, timeout);
  }

  public Call withBody(String other) {
    return new Call(method, url, headers, other, bodyKind, streamed, timeout);
  }

  public Call withBodyKind(BodyKind other) {
    return new Call(method, url, headers, body, other, streamed, timeout);
  }

  public Call withTimeout(Duration other) {
    return new Call(method, url, headers, body, bodyKind, streamed, other);
  }

  public Call asStream() {
    return new Call(method, url, headers, body, bodyKind, true, timeout);
  }

  public byte[] bytes() {
    return body.getBytes(UTF_8);
  }

  /** A driver opens this once per call, so that a second read finds it empty. */
  public InputStream openBody() {
    return new ByteArrayInputStream(bytes());
  }
}
