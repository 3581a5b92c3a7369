package dev.breakwater.client.apache5;

import static java.util.Objects.requireNonNullElse;

import dev.breakwater.call.Guard;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpMessage;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.message.BasicHttpResponse;
import org.apache.hc.core5.net.NamedEndpoint;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;

/** Between the types of HttpCore 5 and the agent's. */
final class Translation {
  private Translation() {}

  static boolean isGuarded(Guard guard, @Nullable String scheme, NamedEndpoint endpoint) {
    return guard.guards(Url.bare(endpoint.getHostName()), port(scheme, endpoint));
  }

  static Url url(@Nullable String scheme, NamedEndpoint endpoint, @Nullable String pathAndQuery) {
    String target = requireNonNullElse(pathAndQuery, "/");
    int mark = target.indexOf('?');
    return new Url(
        requireNonNullElse(scheme, "http").toLowerCase(Locale.ROOT),
        Url.bare(endpoint.getHostName()),
        port(scheme, endpoint),
        mark < 0 ? target : target.substring(0, mark),
        mark < 0 ? null : target.substring(mark + 1));
  }

  static HttpHost target(Url url) {
    boolean usual = url.port() == Url.defaultPort(url.scheme());
    return new HttpHost(url.scheme(), url.host(), usual ? -1 : url.port());
  }

  /** With those that the client takes from the entity when it sends it. */
  static Headers headers(HttpMessage message, @Nullable EntityDetails entity) {
    List<Map.Entry<String, String>> fields = new ArrayList<>();
    for (Header header : message.getHeaders()) {
      fields.add(Map.entry(header.getName(), requireNonNullElse(header.getValue(), "")));
    }
    if (entity != null) {
      addIfAbsent(fields, message, HttpHeaders.CONTENT_TYPE, entity.getContentType());
      addIfAbsent(fields, message, HttpHeaders.CONTENT_ENCODING, entity.getContentEncoding());
    }
    return Headers.of(fields);
  }

  /** From 5.6 on, a body that the client decodes keeps the headers of the encoded one. */
  static Headers ofResponse(HttpMessage response, @Nullable EntityDetails entity) {
    boolean decoded =
        entity != null
            && entity.getContentEncoding() == null
            && response.containsHeader(HttpHeaders.CONTENT_ENCODING);
    if (!decoded) {
      return headers(response, null);
    }
    HttpMessage truthful = new BasicHttpResponse(HttpStatus.SC_OK);
    truthful.setHeaders(response.getHeaders());
    truthful.removeHeaders(HttpHeaders.CONTENT_ENCODING);
    truthful.removeHeaders(HttpHeaders.CONTENT_LENGTH);
    return headers(truthful, null);
  }

  /** Gives an empty request the place and the headers of the app's. */
  static void copy(HttpRequest from, HttpRequest to) {
    to.setScheme(from.getScheme());
    to.setAuthority(from.getAuthority());
    to.setPath(from.getPath());
    to.setVersion(from.getVersion());
    to.setHeaders(from.getHeaders());
  }

  static void rewrite(HttpRequest request, Url url, Headers headers) {
    request.setScheme(url.scheme());
    request.setAuthority(new URIAuthority(target(url)));
    request.setPath(url.query() == null ? url.path() : url.path() + "?" + url.query());
    request.setHeaders();
    headers.forEach(request::addHeader);
  }

  private static int port(@Nullable String scheme, NamedEndpoint endpoint) {
    int port = endpoint.getPort();
    return port >= 0 ? port : Url.defaultPort(requireNonNullElse(scheme, "http"));
  }

  private static void addIfAbsent(
      List<Map.Entry<String, String>> fields,
      HttpMessage message,
      String name,
      @Nullable String value) {
    if (value != null && !message.containsHeader(name)) {
      fields.add(Map.entry(name, value));
    }
  }
}
