package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.util.Collection;
import java.util.List;

/**
 * What a key accepts. Every quantity is read as a Double.
 *
 * @param zeroWord a word that stands for 0, such as "off", or empty
 */
record Type(Kind kind, double min, double max, String zeroWord, List<?> choices) {

  enum Kind {
    WHOLE,
    NUMBER,
    PACE,
    SHARE,
    DURATION,
    SIZE,
    CHOICE,
    HOSTS,
    ADDRESS,
    STATUSES,
    PROBE,
    URL,
    REDIS_URL,
    NAME,
    API_KEYS,
    PATH,
    HEADER_VALUE,
    HEADER_FIELD,
    MODEL,
    MODELS,
    TEXT
  }

  private static final double LARGEST = 2e9;
  private static final double A_YEAR = 365 * 86_400e9;

  static Type of(Kind kind) {
    return range(kind, 0, 0);
  }

  static Type whole(int min) {
    return range(Kind.WHOLE, min, LARGEST);
  }

  static Type whole(int min, int max) {
    return range(Kind.WHOLE, min, max);
  }

  static Type number(double min) {
    return range(Kind.NUMBER, min, LARGEST);
  }

  static Type pace() {
    return range(Kind.PACE, 0, LARGEST);
  }

  static Type share() {
    return range(Kind.SHARE, 0, 1);
  }

  static Type duration(long minNanos) {
    return range(Kind.DURATION, (double) minNanos, A_YEAR);
  }

  static Type size(int maxBytes) {
    return range(Kind.SIZE, 0, maxBytes);
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // List.of only copies the array.
  static <T> Type choice(T... choices) {
    return new Type(Kind.CHOICE, 0, 0, "", List.of(choices));
  }

  private static Type range(Kind kind, double min, double max) {
    return new Type(kind, min, max, "", List.of());
  }

  Type or(String word) {
    return new Type(kind, min, max, word, choices);
  }

  boolean isSecret() {
    return kind == Kind.API_KEYS
        || kind == Kind.REDIS_URL
        || kind == Kind.HEADER_VALUE
        || kind == Kind.HEADER_FIELD;
  }

  /** Whether spaces and a # can be part of a value. */
  boolean isFreeText() {
    return kind == Kind.TEXT || kind == Kind.HEADER_VALUE || kind == Kind.HEADER_FIELD;
  }

  Object parse(String text) {
    if (text.isEmpty()) {
      throw new BadValue("the value is empty");
    } else if (text.equalsIgnoreCase(zeroWord)) {
      return 0.0;
    }
    return switch (kind) {
      case WHOLE -> inRange(Quantities.whole(text));
      case NUMBER -> inRange(Quantities.number(text));
      case PACE -> inRange(Quantities.count(text));
      case SHARE -> inRange(Quantities.share(text));
      case DURATION -> inRange(Quantities.duration(text));
      case SIZE -> inRange(Quantities.size(text));
      case CHOICE -> chosen(text);
      case HOSTS -> HostPattern.parseList(text);
      case ADDRESS -> address(text);
      case STATUSES -> HttpValues.statuses(text);
      case PROBE -> HttpValues.probe(text);
      case URL -> HttpValues.baseUrl(text);
      case REDIS_URL -> RedisUrl.parse(text);
      case NAME -> name(text);
      case API_KEYS -> HttpValues.apiKeys(text);
      case HEADER_VALUE -> HttpValues.headerValue(text);
      case HEADER_FIELD -> HttpValues.headerField(text);
      case MODEL -> Models.reference(text);
      case MODELS -> Models.references(text);
      case PATH, TEXT -> text;
    };
  }

  /** A parsed value in one spelling, without secrets. */
  String show(Object value) {
    if (!zeroWord.isEmpty() && value.equals(0.0)) {
      return zeroWord;
    }
    return switch (kind) {
      case WHOLE, NUMBER, PACE, SHARE -> Quantities.showNumber((Double) value);
      case DURATION -> Quantities.showDuration((Double) value);
      case SIZE -> Quantities.showSize((Double) value);
      case CHOICE -> Text.lower(value.toString());
      case HOSTS, STATUSES, MODELS -> listed((Collection<?>) value);
      case URL -> value + (((Url) value).query() == null ? "" : "?" + Text.MASK);
      case PROBE -> HttpValues.withMaskedQuery((String) value);
      case API_KEYS, HEADER_VALUE -> Text.MASK;
      case HEADER_FIELD -> ((List<?>) value).get(0) + ": " + Text.MASK;
      case ADDRESS, REDIS_URL, NAME, MODEL, PATH, TEXT -> value.toString();
    };
  }

  String expected() {
    String what =
        switch (kind) {
          case WHOLE -> "a whole number" + bounds();
          case NUMBER, PACE -> "a number" + bounds();
          case SHARE -> "a share, such as 0.5 or 50%";
          case DURATION ->
              "a duration" + (min > 0 ? " above zero" : "") + ", such as 250ms, 1.5s or 2m";
          case SIZE -> "a size up to " + show(max) + ", such as 512KiB";
          case CHOICE -> "one of " + Text.lower(listed(choices));
          case HOSTS -> "a list of host, host:port, *.suffix or default; or none";
          case STATUSES -> "a list of statuses from 400 to 599, such as 429, 502-504, 5xx; or none";
          case ADDRESS -> "an IP address or a host name, with no port";
          case PROBE -> "models, completion or a path that starts with /";
          case URL -> "an http:// or https:// URL";
          case REDIS_URL -> "a redis:// or rediss:// URL";
          case NAME -> "a name of ASCII letters, digits, dots, - and _";
          case API_KEYS -> "a list of keys in ASCII, without spaces";
          case PATH -> "the path of a file";
          case HEADER_VALUE -> "one line of ASCII text";
          case HEADER_FIELD -> "name: value, in ASCII";
          case MODEL -> "provider/model";
          case MODELS -> "a list of provider/model or model labels";
          case TEXT -> "text";
        };
    return zeroWord.isEmpty() ? what : what + "; or " + zeroWord;
  }

  private String bounds() {
    return " from "
        + Quantities.showNumber(min)
        + (max < LARGEST ? " to " + Quantities.showNumber(max) : "");
  }

  private Double inRange(double value) {
    if (value > max) {
      throw new BadValue("the most is " + show(max));
    } else if (value < min && (value != 0 || zeroWord.isEmpty())) {
      throw new BadValue();
    }
    return value;
  }

  private Object chosen(String text) {
    for (Object choice : choices) {
      if (choice.toString().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    throw new BadValue();
  }

  private static String address(String text) {
    boolean hasPort = text.indexOf(':') >= 0 && text.indexOf(':') == text.lastIndexOf(':');
    if (hasPort || !Text.isWord(text, "-_.:[]%")) {
      throw new BadValue();
    }
    return text;
  }

  private static String name(String text) {
    if (!Text.isWord(text, ".-_")) {
      throw new BadValue();
    }
    return text;
  }

  private static String listed(Collection<?> items) {
    String bracketed = items.toString();
    return items.isEmpty() ? "none" : bracketed.substring(1, bracketed.length() - 1);
  }
}
