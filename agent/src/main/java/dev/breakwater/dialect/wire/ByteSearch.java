package dev.breakwater.dialect.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Looks through eight bytes at a time. Prompts and answers are mostly bytes to be passed over. */
public final class ByteSearch {
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Set in brackets and letters, but not in digits or most punctuation. */
  private static final int LETTER_BIT = 0x40;

  private ByteSearch() {}

  /** The index of the first byte that is this ASCII character, or {@code to}. */
  static int first(char wanted, byte[] bytes, int from, int to) {
    return search(wanted, wanted, 0, bytes, from, to);
  }

  /** The index of the first byte that is one of two ASCII characters, or {@code to}. */
  public static int firstOf(char one, char other, byte[] bytes, int from, int to) {
    return search(one, other, 0, bytes, from, to);
  }

  /** Passes digits, signs, commas and spaces, and stops at any quote or bracket or before it. */
  static int pastNumbers(byte[] bytes, int from, int to) {
    return search('"', '"', LETTER_BIT, bytes, from, to);
  }

  /** Stops at either character, and at any byte that has one of these bits. */
  private static int search(char one, char other, int bits, byte[] bytes, int from, int to) {
    // A VarHandle would do as well, but takes milliseconds to link.
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = words.getLong(at);
      long found = marks(word, one) | marks(word, other) | (word & (LOW_BITS * bits));
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >> 3);
      }
    }
    while (at < to && bytes[at] != one && bytes[at] != other && (bytes[at] & bits) == 0) {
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
