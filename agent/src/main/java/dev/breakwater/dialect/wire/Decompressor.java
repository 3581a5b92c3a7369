package dev.breakwater.dialect.wire;

import java.util.Locale;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Undoes a Content-Encoding of gzip or deflate as bytes are pushed in, which the JDK's blocking
 * GZIPInputStream cannot do. Checksums are left to whoever reads the body for its content.
 */
public final class Decompressor implements ByteSink {

  private enum Part {
    HEADER,
    EXTRA_LENGTH,
    EXTRA,
    NAME,
    COMMENT,
    HEADER_CRC,
    DATA,
    TRAILER
  }

  /** Past this expansion the body is a bomb, or at least not worth the caller's time. */
  private static final int MAX_RATIO = 256;

  private static final int RATIO_GRACE_BYTES = 1 << 20;
  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b, 8};

  private final boolean gzip;
  private final ByteSink plain;
  private final byte[] window = new byte[4096];
  private @Nullable Inflater inflater;
  private Part part;
  private int read;
  private int flags;
  private int extraLength;
  private long allowance = RATIO_GRACE_BYTES;

  private Decompressor(boolean gzip, ByteSink plain) {
    this.gzip = gzip;
    this.plain = plain;
    this.part = gzip ? Part.HEADER : Part.DATA;
  }

  /** The sink to give a body of this encoding to; null if the encoding is unknown. */
  public static @Nullable ByteSink before(ByteSink plain, @Nullable String contentEncoding) {
    if (contentEncoding == null) {
      return plain;
    }
    return switch (contentEncoding.trim().toLowerCase(Locale.ROOT)) {
      case "", "identity" -> plain;
      case "gzip", "x-gzip" -> new Decompressor(true, plain);
      case "deflate" -> new Decompressor(false, plain);
      default -> null;
    };
  }

  /**
   * Frees the native memory behind a sink that {@link #before} returned, ahead of the collector.
   */
  public static void release(ByteSink sink) {
    if (sink instanceof Decompressor decompressor && decompressor.inflater != null) {
      decompressor.inflater.end();
      decompressor.inflater = null;
    }
  }

  /** Whether the compressed data would be cut short if it ended here. */
  public boolean isUnfinished() {
    return gzip ? part != Part.HEADER || read > 0 : part != Part.TRAILER;
  }

  @Override
  public boolean accept(byte[] bytes, int from, int to) {
    int at = from;
    while (at >= 0 && at < to) {
      if (part == Part.DATA) {
        at = inflate(bytes, at, to);
      } else {
        at = gzip && envelope(bytes[at]) ? at + 1 : -1;
      }
    }
    return at >= 0;
  }

  /** Returns the index of the first byte not used, or -1 to give up. */
  private int inflate(byte[] bytes, int from, int to) {
    if (inflater == null) {
      // Servers disagree on whether "deflate" has zlib's wrapper, whose first byte ends in 8.
      inflater = new Inflater(gzip || (bytes[from] & 0x0f) != 8);
    }
    inflater.setInput(bytes, from, to - from);
    try {
      int length;
      do {
        int unread = inflater.getRemaining();
        length = inflater.inflate(window);
        allowance += (long) MAX_RATIO * (unread - inflater.getRemaining()) - length;
        if (allowance < 0 || inflater.needsDictionary() || !plain.accept(window, 0, length)) {
          return -1;
        }
      } while (!inflater.finished() && (length > 0 || !inflater.needsInput()));
    } catch (DataFormatException corrupt) {
      return -1;
    }
    int next = to - inflater.getRemaining();
    if (inflater.finished()) {
      inflater.reset();
      enter(Part.TRAILER);
    }
    return next;
  }

  /** Steps over one byte of what gzip puts around each of its members (RFC 1952). */
  private boolean envelope(byte c) {
    int index = read++;
    if (part == Part.HEADER && index < GZIP_MAGIC.length && c != GZIP_MAGIC[index]) {
      return false;
    }
    if (part == Part.HEADER && index == 3) {
      flags = c;
      extraLength = 0;
    } else if (part == Part.EXTRA_LENGTH) {
      extraLength |= (c & 0xff) << (8 * index);
    }
    boolean partEnded =
        switch (part) {
          case HEADER -> read == 10;
          case EXTRA_LENGTH, HEADER_CRC -> read == 2;
          case EXTRA -> read == extraLength;
          case NAME, COMMENT -> c == 0;
          case DATA, TRAILER -> read == 8;
        };
    if (partEnded) {
      enter(part == Part.TRAILER ? Part.HEADER : nextHeaderPart());
    }
    return true;
  }

  private Part nextHeaderPart() {
    if (takeFlag(4)) {
      return Part.EXTRA_LENGTH;
    }
    if (part == Part.EXTRA_LENGTH && extraLength > 0) {
      return Part.EXTRA;
    }
    if (takeFlag(8)) {
      return Part.NAME;
    }
    if (takeFlag(16)) {
      return Part.COMMENT;
    }
    return takeFlag(2) ? Part.HEADER_CRC : Part.DATA;
  }

  private boolean takeFlag(int flag) {
    boolean set = (flags & flag) != 0;
    flags &= ~flag;
    return set;
  }

  private void enter(Part next) {
    part = next;
    read = 0;
  }
}
