package dev.breakwater.client.vertx;

import dev.breakwater.http.Headers;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Between Vert.x's headers and the agent's. */
record VertxHeaders(MultiMap headers) implements Headers {

  static MultiMap of(Headers headers) {
    MultiMap copy = HttpHeaders.headers();
    headers.forEach(copy::add);
    return copy;
  }

  @Override
  public @Nullable String first(String name) {
    return headers.get(name);
  }

  @Override
  public void forEach(BiConsumer<String, String> action) {
    for (var field : headers) {
      action.accept(field.getKey(), field.getValue());
    }
  }
}
