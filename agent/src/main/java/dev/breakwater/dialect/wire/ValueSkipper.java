package dev.breakwater.dialect.wire;

/** Finds the end of one JSON string, object or array, which may arrive in pieces. */
final class ValueSkipper {

  private long depth;
  private boolean inString;
  private boolean afterBackslash;

  /** Starts on a value whose opening quote or bracket has been read. */
  void begin(byte opening) {
    inString = opening == '"';
    depth = inString ? 0 : 1;
    afterBackslash = false;
  }

  boolean isDone() {
    return depth == 0 && !inString;
  }

  /** Returns the index after the value's last byte, or {@code to} if it goes on. */
  int skip(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && !isDone()) {
      at = inString ? string(bytes, at, to) : structure(bytes, at, to);
    }
    return at;
  }

  /** Looks for quotes alone, since prose has many more backslashes. */
  private int string(byte[] bytes, int from, int to) {
    int start = afterBackslash ? from + 1 : from;
    int quote = ByteSearch.first('"', bytes, start, to);
    while (quote < to && isEscaped(bytes, start, quote)) {
      quote = ByteSearch.first('"', bytes, quote + 1, to);
    }
    inString = quote == to;
    afterBackslash = inString && isEscaped(bytes, start, to);
    return Math.min(quote + 1, to);
  }

  private static boolean isEscaped(byte[] bytes, int start, int at) {
    int run = at;
    while (run > start && bytes[run - 1] == '\\') {
      run--;
    }
    return ((at - run) & 1) == 1;
  }

  private int structure(byte[] bytes, int from, int to) {
    int at = ByteSearch.pastNumbers(bytes, from, to);
    if (at == to) {
      return to;
    }
    byte c = bytes[at];
    inString = c == '"';
    depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    return at + 1;
  }
}
