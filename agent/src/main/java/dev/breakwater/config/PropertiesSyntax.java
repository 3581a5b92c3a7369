package dev.breakwater.config;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * The syntax of a properties file. {@link Properties} alone would not do: it has no line numbers,
 * hides repeated keys, ends a key at the colon of host:port, and eats a Windows path's backslashes.
 */
final class PropertiesSyntax {

  private static final String ESCAPED = "\\:=#! \"'";
  private static final String ESCAPED_CONTROLS = "nrtf";

  private PropertiesSyntax() {}

  static List<Entry> entries(String file, String text) {
    List<Entry> entries = new ArrayList<>();
    String[] lines = text.replace("\r\n", "\n").replace('\r', '\n').split("\n", -1);
    int next = 0;
    while (next < lines.length) {
      String line = Text.trim(lines[next++]);
      if (line.isEmpty() || "#!;".indexOf(line.charAt(0)) >= 0) {
        continue;
      }
      String place = file + ":" + next;
      StringBuilder whole = new StringBuilder();
      while (continues(line)) {
        whole.append(line, 0, line.length() - 1);
        line = next < lines.length ? Text.trim(lines[next++]) : "";
      }
      entries.add(entry(place, whole.append(line).toString()));
    }
    return entries;
  }

  private static boolean continues(String line) {
    int at = line.length();
    while (at > 0 && line.charAt(at - 1) == '\\') {
      at--;
    }
    return (line.length() - at) % 2 == 1;
  }

  private static Entry entry(String place, String line) {
    int end = 0;
    while (end < line.length() && !endsKey(line, end)) {
      int bracket =
          line.charAt(end) == '['
              ? Text.skip(line, end + 1, Text.DIGITS + "abcdefABCDEF:.\\")
              : end + 1;
      end = Math.min(line.length(), line.charAt(end) == '\\' ? end + 2 : bracket);
    }
    String value = Text.trim(line.substring(end));
    if (value.startsWith("=") || value.startsWith(":")) {
      value = Text.trim(value.substring(1));
    }
    return new Entry(
        Entry.Source.FILE, place, Text.unquote(unescape(line.substring(0, end), false)), value);
  }

  private static boolean endsKey(String line, int at) {
    char c = line.charAt(at);
    if (c != ':') {
      return c == '=' || Text.isSpace(c);
    }
    int end = Text.skip(line, at + 1, Text.DIGITS);
    boolean port =
        end > at + 1
            && end + 1 < line.length()
            && line.charAt(end) == '.'
            && Character.isLetter(line.charAt(end + 1));
    return !port;
  }

  /** A value without its comment, quotes and escapes. */
  static String value(String typed, Type type) {
    String value = typed;
    int quote = Text.closingQuote(typed);
    for (int i = Math.max(quote, 0); i < typed.length(); i++) {
      if (startsComment(typed, i, type)) {
        if (type.isFreeText()
            && (quote < 0 || !Text.trim(typed.substring(quote + 1, i)).isEmpty())) {
          throw new BadValue(
              "the # could start a comment or belong to the value; put the value in quotes");
        }
        value = typed.substring(0, i);
        break;
      }
    }
    return unescape(Text.unquote(value), type.kind() == Type.Kind.PATH);
  }

  private static boolean startsComment(String value, int at, Type type) {
    char c = value.charAt(at);
    if (at == 0) {
      return c == '#' && !type.isFreeText();
    }
    return c == '#' && Text.isSpace(value.charAt(at - 1));
  }

  /** Text with any backslash that is no escape was not written with escapes, and stays as it is. */
  private static String unescape(String text, boolean path) {
    int at = text.indexOf('\\');
    if (at < 0) {
      return text;
    }
    String escapes = path ? ESCAPED + "u" : ESCAPED + "u" + ESCAPED_CONTROLS;
    for (; at >= 0; at = text.indexOf('\\', at + 2)) {
      if (at + 1 == text.length() || escapes.indexOf(text.charAt(at + 1)) < 0) {
        return text;
      }
    }
    try {
      Properties one = new Properties();
      one.load(new StringReader("key=" + text));
      return one.getProperty("key", text);
    } catch (IOException | IllegalArgumentException notUnicodeEscape) {
      return text;
    }
  }
}
