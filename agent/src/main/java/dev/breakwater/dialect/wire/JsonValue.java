package dev.breakwater.dialect.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The value that a {@link JsonScanner} has just passed. Valid only while it is being reported. */
public final class JsonValue {

  /** How much of a value can be read. Its place and size are known however long it is. */
  static final int MAX_KEPT = 16 * 1024;

  private static final int MAX_COUNT_DIGITS = 12;

  private byte[] bytes = {};
  private int from;
  private int kept;
  private long start;
  private long size;

  JsonValue() {}

  void set(byte[] bytes, int from, int kept, long start, long size) {
    this.bytes = bytes;
    this.from = from;
    this.kept = kept;
    this.start = start;
    this.size = size;
  }

  /** Where its first byte is, counted over all that the scanner was given. */
  public long start() {
    return start;
  }

  /** Its length in bytes, quotes and brackets included. */
  public long size() {
    return size;
  }

  /** Its size, or 0 for an array whose elements have each been reported already. */
  public long sizeBeyondElements() {
    return isArray() && kept == 1 ? 0 : size;
  }

  public boolean isString() {
    return bytes[from] == '"';
  }

  public boolean isObject() {
    return bytes[from] == '{';
  }

  public boolean isArray() {
    return bytes[from] == '[';
  }

  /** Whether it is this bare word, such as {@code true}. */
  public boolean isLiteral(String word) {
    return size == word.length() && holds(word, from);
  }

  /** Whether it is this ASCII string, written without escapes. */
  public boolean is(String text) {
    return size == text.length() + 2L && isString() && holds(text, from + 1);
  }

  /** Whether it is null, false, or a string, array or object with nothing in it. */
  public boolean isEmpty() {
    if (isString()) {
      return size == 2;
    }
    if (isObject() || isArray()) {
      int at = from + 1;
      while (at < from + kept && JsonScanner.isSpace(bytes[at])) {
        at++;
      }
      return at - from == size - 1;
    }
    return isLiteral("null") || isLiteral("false");
  }

  /** The whole part of a plain, non-negative number of at most twelve digits; otherwise -1. */
  public long count() {
    long count = 0;
    for (int i = 0; i < kept && bytes[from + i] != '.'; i++) {
      int digit = bytes[from + i] - '0';
      if (digit < 0 || digit > 9 || i == MAX_COUNT_DIGITS) {
        return -1;
      }
      count = count * 10 + digit;
    }
    return count;
  }

  /** The text of a string, or as much of it as was kept; empty for any other value. */
  public String text() {
    if (!isString()) {
      return "";
    }
    int length = kept == size ? kept - 2 : kept - 1;
    String text = new String(bytes, from + 1, length, StandardCharsets.UTF_8);
    return text.indexOf('\\') < 0 ? text : JsonText.unescape(text);
  }

  /** A copy of its JSON, cut short if it is very long. */
  public byte[] json() {
    return Arrays.copyOfRange(bytes, from, from + kept);
  }

  <T> @Nullable FieldTree<T> asNameIn(FieldTree<T> tree) {
    if (kept != size) {
      return null;
    }
    FieldTree<T> child = tree.child(bytes, from + 1, kept - 2);
    boolean escaped =
        child == null && ByteSearch.first('\\', bytes, from, from + kept) < from + kept;
    return escaped ? tree.child(text()) : child;
  }

  private boolean holds(String ascii, int at) {
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[at + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
