package dev.breakwater.http;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A read-only view of a client's own headers, so that nothing is copied on a call's path. */
public interface Headers {

  /** The first value under this name, in any letter case. */
  @Nullable String first(String name);

  void forEach(BiConsumer<String, String> action);

  /** The declared length of the body; -1 if there is none, or it is no number. */
  default long contentLength() {
    String length = first("content-length");
    try {
      return length == null ? -1 : Long.parseLong(length);
    } catch (NumberFormatException malformed) {
      return -1;
    }
  }

  static Headers of(Map<String, String> fields) {
    return of(List.copyOf(fields.entrySet()));
  }

  static Headers of(Iterable<? extends Map.Entry<String, String>> fields) {
    return new Headers() {
      @Override
      public @Nullable String first(String name) {
        for (Map.Entry<String, String> field : fields) {
          if (field.getKey().equalsIgnoreCase(name)) {
            return field.getValue();
          }
        }
        return null;
      }

      @Override
      public void forEach(BiConsumer<String, String> action) {
        for (Map.Entry<String, String> field : fields) {
          action.accept(field.getKey(), field.getValue());
        }
      }
    };
  }
}
