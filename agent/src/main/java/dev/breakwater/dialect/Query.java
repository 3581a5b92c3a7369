package dev.breakwater.dialect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A URL's query as its parameters, which stay percent-encoded. */
final class Query {

  private Query() {}

  static List<String> parameters(@Nullable String query) {
    return query == null || query.isEmpty() ? List.of() : List.of(query.split("&", -1));
  }

  static String nameOf(String parameter) {
    int equals = parameter.indexOf('=');
    return equals < 0 ? parameter : parameter.substring(0, equals);
  }

  static @Nullable String value(@Nullable String query, String name) {
    if (query != null && query.contains(name)) {
      for (String parameter : parameters(query)) {
        if (parameter.startsWith(name + "=")) {
          return parameter.substring(name.length() + 1);
        }
      }
    }
    return null;
  }

  static @Nullable String of(List<String> parameters) {
    return parameters.isEmpty() ? null : String.join("&", parameters);
  }
}
