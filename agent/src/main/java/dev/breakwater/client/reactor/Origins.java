package dev.breakwater.client.reactor;

import dev.breakwater.http.Url;
import java.net.InetSocketAddress;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.client.HttpClientConfig;

/** Finds where a client will connect. It takes URIs that {@code java.net.URI} would refuse. */
final class Origins {
  private Origins() {}

  /** The scheme, host and port, with an empty path; null if they are not those of HTTP over IP. */
  static @Nullable Url of(HttpClientConfig config) {
    String uri = config.uri();
    if (uri == null || uri.startsWith("/")) {
      uri = config.baseUrl();
    }
    String usualScheme = config.isSecure() ? "https" : "http";
    if (uri != null && !uri.startsWith("/")) {
      return parse(uri, usualScheme);
    }
    return config.remoteAddress().get() instanceof InetSocketAddress address
        ? origin(usualScheme, address.getHostString(), address.getPort())
        : null;
  }

  private static @Nullable Url parse(String uri, String usualScheme) {
    int firstSlash = uri.indexOf('/');
    boolean hasScheme = uri.startsWith("://", firstSlash - 1);
    String scheme =
        hasScheme ? uri.substring(0, firstSlash - 1).toLowerCase(Locale.ROOT) : usualScheme;
    if (!scheme.equals("https") && !scheme.equals("http")) {
      return null;
    }
    int start = hasScheme ? firstSlash + 2 : 0;
    int end = start;
    while (end < uri.length() && "/?#".indexOf(uri.charAt(end)) < 0) {
      end++;
    }
    start = Math.max(start, uri.lastIndexOf('@', end - 1) + 1);
    int colon = uri.lastIndexOf(':', end - 1);
    if (colon < start || uri.charAt(end - 1) == ']') {
      return origin(scheme, uri.substring(start, end), Url.defaultPort(scheme));
    }
    try {
      return origin(scheme, uri.substring(start, colon), Integer.parseInt(uri, colon + 1, end, 10));
    } catch (NumberFormatException noPort) {
      return null;
    }
  }

  private static Url origin(String scheme, String host, int port) {
    return new Url(scheme, Url.bare(host), port, "", null);
  }
}
