package dev.breakwater.client.aws;

import dev.breakwater.http.Headers;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpHeaders;

/** The agent's view of the SDK's headers. */
record AwsHeaders(SdkHttpHeaders headers) implements Headers {
  @Override
  public @Nullable String first(String name) {
    return headers.firstMatchingHeader(name).orElse(null);
  }

  @Override
  public void forEach(BiConsumer<String, String> action) {
    headers.forEachHeader((name, values) -> values.forEach(value -> action.accept(name, value)));
  }
}
