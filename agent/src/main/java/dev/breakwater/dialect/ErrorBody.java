package dev.breakwater.dialect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.breakwater.dialect.wire.ByteSink;
import dev.breakwater.dialect.wire.Decompressor;
import dev.breakwater.dialect.wire.JsonText;
import dev.breakwater.http.Headers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An error in any provider's shape. They nest the same few names in different ways, so values are
 * kept by their own name in lower case, whatever their depth.
 */
final class ErrorBody {

  private static final int MAX_BYTES = 64 * 1024;

  /** The names under which a code may stand, the most specific first. */
  private static final List<String> CODE_NAMES =
      List.of("error_code", "limit_source", "reason", "code", "error_type", "type", "status");

  private static final List<String> MESSAGE_NAMES = List.of("message", "error", "detail");

  private final Map<String, List<String>> values = new HashMap<>();

  static ErrorBody ofResponse(Headers headers, byte[] body) {
    ErrorBody error = new ErrorBody();
    String awsType = headers.first("x-amzn-errortype");
    if (awsType != null) {
      error.add("type", awsType.split(":", 2)[0]);
    }
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ByteSink prefix =
        (bytes, from, to) -> {
          plain.write(bytes, from, Math.min(to - from, MAX_BYTES - plain.size()));
          return plain.size() < MAX_BYTES;
        };
    ByteSink sink = Decompressor.before(prefix, headers.first("content-encoding"));
    if (sink != null) {
      sink.accept(body, 0, body.length);
      Decompressor.release(sink);
    }
    error.read(plain.toByteArray());
    return error;
  }

  /** Adds what can be made out of JSON that may be cut short, or may be no JSON at all. */
  void read(byte[] json) {
    String text = new String(json, StandardCharsets.UTF_8).replace("\uFEFF", "");
    try (JsonParser parser = JsonText.parser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        String name = parser.currentName();
        if (token.isStructStart() && "input".equals(name)) {
          parser.skipChildren(); // Validation errors quote the request back.
        } else if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
          add(name == null ? "message" : name.toLowerCase(Locale.ROOT), parser.getText());
        }
      }
    } catch (IOException notWholeJson) {
      if (message().isEmpty()) {
        add("message", text);
      }
    }
  }

  void add(String name, String value) {
    if (!value.isEmpty()) {
      values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }
  }

  /** Some relays put an error with every field at its zero value into each good answer. */
  boolean saysNothing() {
    return values.values().stream()
        .flatMap(List::stream)
        .allMatch(value -> value.equals("0") || value.equals("200") || value.equals("false"));
  }

  List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  @Nullable String first(String name) {
    List<String> all = all(name);
    return all.isEmpty() ? null : all.get(0);
  }

  List<String> codes() {
    return allOf(CODE_NAMES);
  }

  String message() {
    return String.join("\n", allOf(MESSAGE_NAMES));
  }

  private List<String> allOf(List<String> names) {
    List<String> all = new ArrayList<>();
    for (String name : names) {
      all.addAll(all(name));
    }
    return all;
  }
}
