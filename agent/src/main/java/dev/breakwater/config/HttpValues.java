package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads the values that end up in HTTP messages, so that no client rejects them later. */
final class HttpValues {

  private static final Set<String> CLIENTS_OWN_HEADERS =
      Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

  private HttpValues() {}

  static Set<Integer> statuses(String text) {
    Set<Integer> statuses = new TreeSet<>();
    if (!text.equalsIgnoreCase("none")) {
      String tight = Text.lower(text).replace('–', '-').replace(" -", "-").replace("- ", "-");
      for (String item : Text.items(tight, ",; \t")) {
        int dash = item.indexOf('-');
        int first = status((dash < 0 ? item : item.substring(0, dash)).replace('x', '0'));
        int last = status(item.substring(dash + 1).replace('x', '9'));
        if (first > last) {
          throw new BadValue("a range runs backwards");
        }
        for (int status = first; status <= last; status++) {
          statuses.add(status);
        }
      }
    }
    return Collections.unmodifiableSet(statuses);
  }

  private static int status(String text) {
    if (text.length() != 3 || !Text.isDigits(text) || "45".indexOf(text.charAt(0)) < 0) {
      throw new BadValue();
    }
    return Integer.parseInt(text);
  }

  static String probe(String text) {
    if (text.equalsIgnoreCase("models") || text.equalsIgnoreCase("completion")) {
      return Text.lower(text);
    } else if (!text.startsWith("/") || uri(text).getRawAuthority() != null) {
      throw new BadValue();
    }
    return text;
  }

  static String withMaskedQuery(String path) {
    int query = path.indexOf('?');
    return query < 0 ? path : path.substring(0, query + 1) + Text.MASK;
  }

  /** Drops a user name and password, which no call carries. */
  static Url baseUrl(String text) {
    URI uri = uri(text);
    String scheme = uri.getScheme() == null ? "" : Text.lower(uri.getScheme());
    // URI finds no host where the name has an underscore, as those of containers often do.
    String authority = uri.getRawAuthority();
    if (authority == null || !(scheme.equals("http") || scheme.equals("https"))) {
      throw new BadValue();
    }
    HostPattern address = HostPattern.parse(authority.substring(authority.lastIndexOf('@') + 1));
    if (address.isWildcard()) {
      throw new BadValue();
    }
    String path = uri.getRawPath();
    int end = path.length();
    while (end > 0 && path.charAt(end - 1) == '/') {
      end--;
    }
    int port = address.port() == HostPattern.ANY_PORT ? Url.defaultPort(scheme) : address.port();
    return new Url(scheme, address.suffix(), port, path.substring(0, end), uri.getRawQuery());
  }

  private static URI uri(String text) {
    if (!Text.isVisibleAscii(text, "") || text.indexOf('#') >= 0) {
      throw new BadValue("it holds a space, a # or a character outside ASCII");
    }
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw new BadValue(Text.lower(e.getReason()));
    }
  }

  static List<String> apiKeys(String text) {
    List<String> keys = Text.items(text, ",\r\n");
    if (keys.isEmpty()) {
      throw new BadValue("there is no key");
    }
    for (String key : keys) {
      if (!Text.isVisibleAscii(key, "") || key.indexOf('"') >= 0 || key.indexOf('\'') >= 0) {
        throw new BadValue("a key holds a space, a quote or a character outside ASCII");
      }
    }
    return List.copyOf(keys);
  }

  static String headerValue(String text) {
    if (text.isEmpty() || !Text.isVisibleAscii(text, " \t")) {
      throw new BadValue();
    }
    return text;
  }

  /** The lower-case name and the value. */
  static List<String> headerField(String text) {
    int colon = text.indexOf(':');
    String name = Text.lower(Text.trim(text.substring(0, Math.max(colon, 0))));
    if (!isHeaderName(name)) {
      throw new BadValue();
    }
    return List.of(name, headerValue(Text.unquote(text.substring(colon + 1))));
  }

  static boolean isSettableHeader(String name) {
    return isHeaderName(name) && !CLIENTS_OWN_HEADERS.contains(name);
  }

  private static boolean isHeaderName(String name) {
    return Text.isWord(name, "!#$%&'*+-.^_`|~");
  }
}
