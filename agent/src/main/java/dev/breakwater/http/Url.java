package dev.breakwater.http;

import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a request goes. The scheme and host are lower case, an IPv6 host has no brackets, the port
 * is always given, and the path and query are still percent-encoded.
 */
public record Url(String scheme, String host, int port, String path, @Nullable String query) {

  public static Url of(URI uri) {
    String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
    return new Url(scheme, hostOf(uri), portOf(uri), uri.getRawPath(), uri.getRawQuery());
  }

  public static String hostOf(URI uri) {
    return bare(uri.getHost());
  }

  /** A host name as a client spells it, in the form that this record holds. */
  public static String bare(String name) {
    String host = name.toLowerCase(Locale.ROOT);
    return host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
  }

  public static int portOf(URI uri) {
    return uri.getPort() >= 0 ? uri.getPort() : defaultPort(uri.getScheme());
  }

  public static int defaultPort(String scheme) {
    return scheme.equalsIgnoreCase("https") ? 443 : 80;
  }

  /** The same origin with this path and query, as a request line has them. */
  public Url withTarget(String target) {
    int mark = target.indexOf('?');
    return mark < 0
        ? new Url(scheme, host, port, target, null)
        : new Url(scheme, host, port, target.substring(0, mark), target.substring(mark + 1));
  }

  public boolean sameOrigin(Url other) {
    return port == other.port && host.equals(other.host) && scheme.equals(other.scheme);
  }

  /** The host, with the port unless it is the scheme's own: the value of a Host header. */
  public String authority() {
    String name = host.indexOf(':') >= 0 ? "[" + host + "]" : host;
    return port == defaultPort(scheme) ? name : name + ":" + port;
  }

  public String origin() {
    return scheme + "://" + authority();
  }

  /** The whole URL. The query may hold a key, so this is for sending only. */
  public String full() {
    return origin() + path + (query == null ? "" : "?" + query);
  }

  @Override
  public String toString() {
    return origin() + path;
  }
}
