package dev.breakwater.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Small operations on typed text, free of regular expressions because those are slow to start. */
final class Text {

  static final String MASK = "***";
  static final String DIGITS = "0123456789";

  private static final String OPENING_QUOTES = "\"'“‘„";
  private static final String CLOSING_QUOTES = "\"'”’“";
  private static final int LONGEST_SHOWN = 80;
  private static final int SHORTEST_SECRET = 16;

  private Text() {}

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Includes what pasting leaves behind: no-break and zero-width spaces, and byte order marks. */
  static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
  }

  static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Where the quote that the text starts with is closed, or -1. */
  static int closingQuote(String text) {
    int kind = text.isEmpty() ? -1 : OPENING_QUOTES.indexOf(text.charAt(0));
    if (kind < 0) {
      return -1;
    }
    int at = text.indexOf(CLOSING_QUOTES.charAt(kind), 1);
    while (at > 0 && isInner(text, at)) {
      at = text.indexOf(CLOSING_QUOTES.charAt(kind), at + 1);
    }
    return at;
  }

  /** An escaped quote or an apostrophe closes nothing. */
  private static boolean isInner(String text, int quote) {
    return quote + 1 < text.length()
        && (text.charAt(quote - 1) == '\\' || Character.isLetter(text.charAt(quote + 1)));
  }

  static String unquote(String text) {
    String trimmed = trim(text);
    int end = closingQuote(trimmed);
    return end > 0 && end == trimmed.length() - 1 ? trim(trimmed.substring(1, end)) : trimmed;
  }

  /** The non-empty items between any of the separators, without quotes and spaces. */
  static List<String> items(String text, String separators) {
    List<String> items = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || separators.indexOf(text.charAt(i)) >= 0) {
        String item = unquote(text.substring(start, i));
        if (!item.isEmpty()) {
          items.add(item);
        }
        start = i + 1;
      }
    }
    return items;
  }

  /** The first position from this one on that holds none of these characters. */
  static int skip(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }

  static boolean isDigits(String text) {
    return !text.isEmpty() && skip(text, 0, DIGITS) == text.length();
  }

  /** Whether there is text, and all of it is ASCII letters, digits and these other characters. */
  static boolean isWord(String text, String others) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!(c < 128 && Character.isLetterOrDigit(c)) && others.indexOf(c) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** Whether all is visible ASCII, or one of these other characters. */
  static boolean isVisibleAscii(String text, String others) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c <= ' ' || c > '~') && others.indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Quotes text for a message, up to where it could be a secret that landed in the wrong place. */
  static String quoted(String text) {
    if (text.indexOf('@') >= 0) {
      return "\"" + MASK + "\"";
    }
    int word = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '=' || c == '?' || i == LONGEST_SHOWN) {
        return "\"" + text.substring(0, i + 1) + MASK + "\"";
      } else if (isSpace(c) || ",./:".indexOf(c) >= 0) {
        word = i + 1;
      } else if (i + 1 - word >= SHORTEST_SECRET || text.startsWith("sk-", word)) {
        return "\"" + text.substring(0, word) + MASK + "\"";
      }
    }
    return "\"" + text + "\"";
  }
}
