package dev.breakwater.client.urlconnection;

import dev.breakwater.client.AttemptMark;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A real connection's body that any thread can close. The JDK's own would wait for a blocked read,
 * so that read is ended first. With no read under way the socket may be back in the pool already.
 */
final class LiveBody extends FilterInputStream {
  private final AttemptMark mark;
  private volatile boolean reading;
  private volatile boolean closed;

  LiveBody(InputStream body, AttemptMark mark) {
    super(body);
    this.mark = mark;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    reading = true;
    try {
      if (closed) {
        throw new IOException("stream is closed");
      }
      return in.read(into, offset, length);
    } finally {
      reading = false;
    }
  }

  @Override
  public void close() {
    closed = true;
    if (reading) {
      mark.disconnect();
    }
    try {
      in.close();
    } catch (IOException alreadyBroken) {
      // The JDK does not reuse a connection that failed to close.
    }
  }
}
