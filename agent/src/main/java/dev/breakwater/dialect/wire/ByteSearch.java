package dev.breakwater.dialect.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Looks through eight bytes at a time. Prompts and answers are mostly bytes to be passed over. */
public final class ByteSearch {
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  /** The index of the first byte that is this ASCII character, or {@code to}. */
  static int first(char wanted, byte[] bytes, int from, int to) {
    return firstOf(wanted, wanted, bytes, from, to);
  }

  /** The index of the first byte that is one of two ASCII characters, or {@code to}. */
  public static int firstOf(char one, char other, byte[] bytes, int from, int to) {
    // A VarHandle would do as well, but takes milliseconds to link.
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = words.getLong(at);
      long found = marks(word, one) | marks(word, other);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >> 3);
      }
    }
    while (at < to && bytes[at] != one && bytes[at] != other) {
      at++;
    }
    return at;
  }

  /** Sets the high bit of the lowest byte that is this character, and of none below it. */
  private static long marks(long word, char wanted) {
    long zeroWhereEqual = word ^ (LOW_BITS * wanted);
    return (zeroWhereEqual - LOW_BITS) & ~zeroWhereEqual & HIGH_BITS;
  }
}
