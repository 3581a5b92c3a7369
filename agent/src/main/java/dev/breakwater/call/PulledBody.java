package dev.breakwater.call;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body from a client whose reads block. */
final class PulledBody extends InputStream implements Body {
  private static final int READ_SIZE = 8192;

  private final Watch watch;
  private final InputStream upstream;
  private final boolean compressed;
  private @Nullable ArrayDeque<ByteBuffer> held;
  private volatile boolean over;
  private @Nullable Throwable tail;

  PulledBody(Watch watch, InputStream upstream, boolean compressed) {
    this.watch = watch;
    this.upstream = upstream;
    this.compressed = compressed;
  }

  /** Reads until the watch has seen enough for a verdict. */
  void readAhead(long expectedLength) {
    if (watch.isHolding()) {
      boolean small = expectedLength > 0 && expectedLength < READ_SIZE;
      byte[] scratch = new byte[small ? (int) expectedLength : READ_SIZE];
      while (watch.isHolding()) {
        readUpstream(scratch, 0, scratch.length);
      }
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    while (compressed && held().isEmpty() && !over) {
      byte[] piece = new byte[Math.min(length, READ_SIZE)];
      int count = Math.max(0, readUpstream(piece, 0, piece.length));
      held()
          .addAll(watch.forApp(count == 0 ? List.of() : List.of(ByteBuffer.wrap(piece, 0, count))));
    }
    ByteBuffer first = held().peek();
    if (first != null) {
      int count = Math.min(length, first.remaining());
      first.get(into, offset, count);
      if (!first.hasRemaining()) {
        held().remove();
      }
      return count;
    }
    int count = over ? -1 : readUpstream(into, offset, length);
    if (count >= 0 || tail == null) {
      return count;
    }
    if (tail instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    throw tail instanceof IOException failure ? failure : new IOException(tail);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int available() throws IOException {
    ByteBuffer first = held().peek();
    return first != null ? first.remaining() : over ? 0 : upstream.available();
  }

  @Override
  public void close() {
    watch.bodyClosed();
    if (!over) {
      drop(new IOException("The response body is closed"));
    }
  }

  @Override
  public boolean isOver() {
    return over;
  }

  @Override
  public void drop(@Nullable Throwable cause) {
    if (!over) {
      tail = cause;
      over = true;
      try {
        upstream.close();
      } catch (IOException alreadyBroken) {
        // Closing only gives the connection back, and this one is past using.
      }
    }
  }

  private ArrayDeque<ByteBuffer> held() {
    if (held == null) {
      held = new ArrayDeque<>(watch.takeHeld());
    }
    return held;
  }

  /** Returns -1 once the body is over, for whatever reason. */
  private int readUpstream(byte[] into, int offset, int length) {
    watch.awaitingBytes();
    int count;
    try {
      count = upstream.read(into, offset, length);
    } catch (IOException | RuntimeException failure) {
      drop(watch.bodyBroke(failure));
      return -1;
    }
    if (count < 0) {
      drop(watch.bodyEnded());
    } else {
      watch.bytesArrived(List.of(ByteBuffer.wrap(into, offset, count)));
    }
    return count;
  }
}
