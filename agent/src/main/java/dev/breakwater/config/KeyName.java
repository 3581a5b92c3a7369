package dev.breakwater.config;

import org.jspecify.annotations.Nullable;

/**
 * A typed key, taken apart.
 *
 * @param owner the name of the provider, model or route, or empty
 * @param header the name in provider.NAME.header.NAME, or empty
 */
record KeyName(Key key, Scope scope, String owner, String header) {

  private static final Key[] KEYS = Key.values();

  /** In lower case, and without the prefix that variables and system properties have. */
  static String bare(String typed) {
    String name = Text.lower(typed.startsWith("-D") ? typed.substring(2) : typed);
    return name.substring(Math.max(0, Words.after("breakwater", name)));
  }

  static @Nullable KeyName parse(String typed) {
    String name = bare(typed);
    Scope scope = Scope.of(name);
    // Where there are dots, only a dot ends the owner: provider.x.base-url is not x.base's url.
    char boundary = name.indexOf('.') >= 0 ? '.' : '_';
    int start = scope.word.length() + 1;
    String marker = boundary + "header" + boundary;
    int header = scope == Scope.PROVIDER ? name.indexOf(marker, start + 1) : -1;
    if (header > 0) {
      return new KeyName(
          Key.HEADER,
          scope,
          part(name, start, header, boundary),
          part(name, header + marker.length(), name.length(), boundary));
    }
    for (Key key : KEYS) {
      int at = key.allowedIn(scope) ? Words.startOfEnding(key.tail, name) : -1;
      if (scope == Scope.GLOBAL && at == 0) {
        return new KeyName(key, scope, "", "");
      } else if (scope != Scope.GLOBAL && at > start + 1 && name.charAt(at - 1) == boundary) {
        return new KeyName(key, scope, part(name, start, at - 1, boundary), "");
      }
    }
    return null;
  }

  private static String part(String name, int start, int end, char boundary) {
    String part = name.substring(start, end);
    return boundary == '_' ? part.replace('_', '-') : part;
  }
}
