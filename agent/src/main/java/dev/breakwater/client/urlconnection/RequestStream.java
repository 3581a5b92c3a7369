package dev.breakwater.client.urlconnection;

import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Reentry;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Holds what the app writes. Past the limit it spills into a real connection, and feeds that. */
final class RequestStream extends OutputStream {
  /** An app may drop a connection at any point, without a word. */
  private static final Cleaner ABANDONED = Cleaner.create();

  private final HeldBytes held;
  private final long fixedLength;
  private final Reentry.Invocation<?, IOException> onOverflow;
  private final Cleaner.Cleanable release;
  private @Nullable OutputStream wire;
  private boolean closed;

  /** The action for an overflow must lead to {@link #spillInto}. */
  RequestStream(HeldBytes held, long fixedLength, Reentry.Invocation<?, IOException> onOverflow) {
    this.held = held;
    this.fixedLength = fixedLength;
    this.onOverflow = onOverflow;
    this.release = ABANDONED.register(this, held::release);
  }

  HeldBytes held() {
    return held;
  }

  void release() {
    release.clean();
  }

  void spillInto(OutputStream real) throws IOException {
    wire = real;
    release();
    held.writeTo(real);
    if (closed) {
      real.close();
    }
  }

  @Override
  public void write(int unit) throws IOException {
    write(new byte[] {(byte) unit}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (wire != null) {
      wire.write(bytes, offset, length);
    } else if (fixedLength >= 0 && held.size() + length > fixedLength) {
      throw new IOException("too many bytes written");
    } else if (!closed && !held.append(ByteBuffer.wrap(bytes, offset, length))) {
      onOverflow.invoke();
    }
  }

  @Override
  public void flush() throws IOException {
    if (wire != null) {
      wire.flush();
    }
  }

  @Override
  public void close() throws IOException {
    closed = true;
    if (wire != null) {
      wire.close();
    } else if (held.size() < fixedLength) {
      throw new IOException("insufficient data written");
    }
  }
}
