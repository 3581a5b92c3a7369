package dev.breakwater.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host, or a family of hosts with one {@code *} in it. The wildcard of {@code *.suffix} spans any
 * number of labels; elsewhere it stays within one.
 *
 * @param prefix what comes before the wildcard, or null where there is none
 */
record HostPattern(@Nullable String prefix, String suffix, int port) {

  static final int ANY_PORT = -1;
  static final String BUILT_IN = "default";

  /** Checks a list, and gives each item in one spelling. */
  static List<String> parseList(String text) {
    List<String> hosts = new ArrayList<>();
    if (!text.equalsIgnoreCase("none")) {
      for (String item : Text.items(text, ",; \t")) {
        if (item.indexOf('/') >= 0) {
          throw new BadValue("a host has no scheme or path; a URL belongs in provider.NAME.url");
        } else if (item.indexOf('*') >= 0 && !item.startsWith("*.")) {
          throw new BadValue();
        }
        hosts.add(parse(item).toString());
      }
    }
    return List.copyOf(hosts);
  }

  static HostPattern parse(String text) {
    String host = Text.lower(text);
    int port = ANY_PORT;
    int colon = host.lastIndexOf(':');
    if (colon > 0 && (colon == host.indexOf(':') || host.charAt(colon - 1) == ']')) {
      String digits = host.substring(colon + 1);
      port = Text.isDigits(digits) && digits.length() <= 5 ? Integer.parseInt(digits) : 0;
      if (port < 1 || port > 65_535) {
        throw new BadValue("a port is a number from 1 to 65535");
      }
      host = host.substring(0, colon);
    }
    if (host.startsWith("[") && host.endsWith("]")) {
      host = host.substring(1, host.length() - 1);
    }
    host = host.substring(0, end(host));
    int star = host.indexOf('*');
    String suffix = host.substring(star + 1);
    boolean ipv6 = host.indexOf(':') != host.lastIndexOf(':');
    if (!Text.isWord(suffix, ipv6 ? ":." : ".-_") || host.startsWith(".") || host.contains("..")) {
      throw new BadValue();
    }
    return new HostPattern(star < 0 ? null : host.substring(0, star), suffix, port);
  }

  /** The length of a host name without its trailing dot. */
  static int end(String host) {
    int length = host.length();
    return length > 0 && host.charAt(length - 1) == '.' ? length - 1 : length;
  }

  boolean isWildcard() {
    return prefix != null;
  }

  boolean matches(String host, int hostPort) {
    int start = end(host) - suffix.length();
    if (port != ANY_PORT && port != hostPort) {
      return false;
    } else if (prefix == null) {
      return start == 0 && holds(host, 0, suffix);
    }
    return start > prefix.length()
        && holds(host, 0, prefix)
        && holds(host, start, suffix)
        && ((prefix.isEmpty() && suffix.charAt(0) == '.')
            || host.indexOf('.', prefix.length()) >= start);
  }

  private static boolean holds(String host, int offset, String part) {
    for (int i = 0; i < part.length(); i++) {
      char c = host.charAt(offset + i);
      char wanted = part.charAt(i);
      if (c != wanted && (c < 'A' || c > 'Z' || c + ('a' - 'A') != wanted)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    String host = prefix == null ? suffix : prefix + "*" + suffix;
    return (host.indexOf(':') < 0 ? host : "[" + host + "]") + (port == ANY_PORT ? "" : ":" + port);
  }
}
