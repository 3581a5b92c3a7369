package dev.breakwater.client.jdk;

import dev.breakwater.http.Headers;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Between the JDK's headers and the agent's. */
record JdkHeaders(HttpHeaders headers) implements Headers {

  static HttpHeaders of(Headers headers) {
    Map<String, List<String>> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach(
        (name, value) -> fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(value));
    return HttpHeaders.of(fields, (name, value) -> true);
  }

  static HttpHeaders with(HttpHeaders headers, Map<String, String> overrides) {
    if (overrides.isEmpty()) {
      return headers;
    }
    Map<String, List<String>> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    fields.putAll(headers.map());
    overrides.forEach((name, value) -> fields.put(name, List.of(value)));
    return HttpHeaders.of(fields, (name, value) -> true);
  }

  @Override
  public @Nullable String first(String name) {
    List<String> values = headers.map().get(name);
    return values == null ? null : values.get(0);
  }

  @Override
  public void forEach(BiConsumer<String, String> action) {
    headers.map().forEach((name, values) -> values.forEach(value -> action.accept(name, value)));
  }
}
