package dev.breakwater.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/** Where a Redis server is, and how to sign in. As text it shows neither user nor password. */
public record RedisUrl(
    boolean tls,
    String host,
    int port,
    int database,
    @Nullable String user,
    @Nullable String password) {
  private static final String PLAIN = "redis://";
  private static final String SECURE = "rediss://";
  private static final int DEFAULT_PORT = 6379;
  private static final int LONGEST_DATABASE = 5;

  /** Generated passwords hold slashes and the like, so all before the last @ is the sign-in. */
  static RedisUrl parse(String text) {
    boolean tls = Text.lower(text).startsWith(SECURE);
    if (!tls && !Text.lower(text).startsWith(PLAIN)) {
      throw new BadValue();
    }
    String rest = text.substring((tls ? SECURE : PLAIN).length());
    int at = rest.lastIndexOf('@');
    String signIn = rest.substring(0, Math.max(at, 0));
    int colon = signIn.indexOf(':');
    String[] place = rest.substring(at + 1).split("/", 2);
    String database = place.length == 1 || place[1].isEmpty() ? "0" : place[1];
    if (!Text.isDigits(database) || database.length() > LONGEST_DATABASE) {
      throw new BadValue("only a database number may follow the host");
    }
    HostPattern address = HostPattern.parse(place[0]);
    if (address.isWildcard()) {
      throw new BadValue();
    }
    return new RedisUrl(
        tls,
        address.suffix(),
        address.port() == HostPattern.ANY_PORT ? DEFAULT_PORT : address.port(),
        Integer.parseInt(database),
        decoded(signIn.substring(0, Math.max(colon, 0))),
        decoded(signIn.substring(colon + 1)));
  }

  @Override
  public String toString() {
    return (tls ? SECURE : PLAIN)
        + (password == null ? "" : Text.MASK + "@")
        + new HostPattern(null, host, port)
        + (database == 0 ? "" : "/" + database);
  }

  private static @Nullable String decoded(String text) {
    try {
      return text.isEmpty() ? null : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notAnEscape) {
      throw new BadValue("a % in a password is written %25");
    }
  }
}
