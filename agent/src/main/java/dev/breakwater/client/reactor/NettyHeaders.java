package dev.breakwater.client.reactor;

import dev.breakwater.http.Headers;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Between Netty's headers and the agent's. */
record NettyHeaders(HttpHeaders headers) implements Headers {

  static HttpHeaders of(Headers headers) {
    HttpHeaders copy = new DefaultHttpHeaders();
    headers.forEach(copy::add);
    return copy;
  }

  @Override
  public @Nullable String first(String name) {
    return headers.get(name);
  }

  @Override
  public void forEach(BiConsumer<String, String> action) {
    headers.forEach(field -> action.accept(field.getKey(), field.getValue()));
  }
}
