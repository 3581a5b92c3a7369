package dev.breakwater.client.urlconnection;

import dev.breakwater.http.Headers;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Headers as a connection shows them: the status line comes first, and has no name. */
record ResponseHead(int status, String statusLine, List<Map.Entry<String, String>> fields) {

  static ResponseHead of(HttpURLConnection real, int status) {
    List<Map.Entry<String, String>> fields = new ArrayList<>();
    for (int i = 1; ; i++) {
      String name = real.getHeaderFieldKey(i);
      String value = real.getHeaderField(i);
      if (name != null && value != null) {
        fields.add(Map.entry(name, value));
      } else if (name == null && value == null) {
        return new ResponseHead(status, real.getHeaderField(0), fields);
      }
    }
  }

  static ResponseHead of(int status, Map<String, String> headers) {
    return new ResponseHead(status, "HTTP/1.1 " + status + " ", List.copyOf(headers.entrySet()));
  }

  /** The names to set are in lower case. */
  ResponseHead with(Map<String, String> headers) {
    if (headers.isEmpty()) {
      return this;
    }
    List<Map.Entry<String, String>> all = new ArrayList<>(fields);
    headers.keySet().forEach(name -> all.removeIf(field -> field.getKey().equalsIgnoreCase(name)));
    all.addAll(headers.entrySet());
    return new ResponseHead(status, statusLine, all);
  }

  Headers headers() {
    return Headers.of(fields);
  }

  @Nullable String name(int index) {
    return index >= 1 && index <= fields.size() ? fields.get(index - 1).getKey() : null;
  }

  @Nullable String value(int index) {
    if (index == 0) {
      return statusLine;
    }
    return index >= 1 && index <= fields.size() ? fields.get(index - 1).getValue() : null;
  }

  @Nullable String last(@Nullable String name) {
    for (int i = fields.size() - 1; i >= 0; i--) {
      if (fields.get(i).getKey().equalsIgnoreCase(name)) {
        return fields.get(i).getValue();
      }
    }
    return name == null ? statusLine : null;
  }

  Map<String, List<String>> byName() {
    Map<String, List<String>> all = new LinkedHashMap<>();
    all.put(null, List.of(statusLine));
    for (Map.Entry<String, String> field : fields) {
      all.computeIfAbsent(field.getKey(), name -> new ArrayList<>()).add(field.getValue());
    }
    return Collections.unmodifiableMap(all);
  }
}
