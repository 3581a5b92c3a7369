package dev.breakwater.client.jetty;

import static java.util.Objects.requireNonNullElse;

import dev.breakwater.http.Headers;
import java.util.function.BiConsumer;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.jspecify.annotations.Nullable;

/** Between Jetty's headers and the agent's. */
final class Translation {
  private Translation() {}

  static Headers headers(HttpFields fields) {
    return new Headers() {
      @Override
      public @Nullable String first(String name) {
        return fields.get(name);
      }

      @Override
      public void forEach(BiConsumer<String, String> action) {
        for (HttpField field : fields) {
          action.accept(field.getName(), requireNonNullElse(field.getValue(), ""));
        }
      }
    };
  }

  /** With the type that the client takes from the body when it sends it. */
  static Headers headersOf(Request request) {
    HttpFields fields = request.getHeaders();
    String type = request.getBody() == null ? null : request.getBody().getContentType();
    boolean complete = type == null || fields.contains(HttpHeader.CONTENT_TYPE);
    return headers(complete ? fields : HttpFields.build(fields).add(HttpHeader.CONTENT_TYPE, type));
  }

  static void replaceHeaders(Request request, Headers headers) {
    request.headers(
        fields -> {
          fields.clear();
          headers.forEach(fields::add);
        });
  }
}
