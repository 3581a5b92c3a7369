package dev.breakwater.client.apache4;

import static java.util.Objects.requireNonNullElse;

import dev.breakwater.client.AttemptMark;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpHost;
import org.apache.http.HttpMessage;
import org.apache.http.HttpRequest;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Between the types of HttpCore 4 and the agent's. */
final class Translation {
  private Translation() {}

  static int port(HttpHost target) {
    return target.getPort() >= 0 ? target.getPort() : Url.defaultPort(target.getSchemeName());
  }

  static Url url(HttpHost target, URI uri) {
    String host = Url.bare(target.getHostName());
    String path = requireNonNullElse(uri.getRawPath(), "");
    return new Url(target.getSchemeName(), host, port(target), path, uri.getRawQuery());
  }

  static @Nullable HttpEntity entityOf(HttpRequest request) {
    return request instanceof HttpEntityEnclosingRequest enclosing ? enclosing.getEntity() : null;
  }

  /** With those that the client takes from the entity when it sends it. */
  static Headers headers(HttpMessage message, @Nullable HttpEntity entity) {
    List<Map.Entry<String, String>> fields = new ArrayList<>();
    for (Header header : message.getAllHeaders()) {
      fields.add(field(header));
    }
    if (entity != null) {
      for (Header header : new Header[] {entity.getContentType(), entity.getContentEncoding()}) {
        if (header != null && !message.containsHeader(header.getName())) {
          fields.add(field(header));
        }
      }
    }
    return Headers.of(fields);
  }

  static void replaceHeaders(HttpMessage message, Headers headers) {
    message.setHeaders(new Header[0]);
    headers.forEach(message::addHeader);
  }

  static @Nullable AttemptMark markIn(@Nullable HttpContext context) {
    return context == null ? null : (AttemptMark) context.getAttribute(AttemptMark.ATTRIBUTE);
  }

  private static Map.Entry<String, String> field(Header header) {
    return Map.entry(header.getName(), requireNonNullElse(header.getValue(), ""));
  }
}
