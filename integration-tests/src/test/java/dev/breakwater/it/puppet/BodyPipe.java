package dev.breakwater.it.puppet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Lets the puppet read a body that an asynchronous client pushes. Writing never blocks. */
public final class BodyPipe extends InputStream {
  private interface Event {
    /** The next piece, or null at the end. */
    byte[] get() throws IOException;
  }

  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final Runnable demand;
  private final Runnable cancel;
  private InputStream piece = InputStream.nullInputStream();
  private boolean ended;

  /**
   * Makes an empty pipe.
   *
   * @param demand asks the client for one more piece
   * @param cancel drops the rest of the body, if the reader closes before the end
   */
  public BodyPipe(Runnable demand, Runnable cancel) {
    this.demand = demand;
    this.cancel = cancel;
  }

  public void write(byte[] bytes) {
    events.add(() -> bytes);
  }

  public void end() {
    events.add(() -> null);
  }

  /** Fails the read with this exception, which is unchecked unless it is an IOException. */
  public void fail(Throwable cause) {
    events.add(
        () -> {
          if (cause instanceof IOException io) {
            throw io;
          }
          throw new IllegalStateException("The body failed with no IOException", cause);
        });
  }

  @Override
  public int read() throws IOException {
    return fill() ? piece.read() : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    return fill() ? piece.read(buffer, offset, length) : -1;
  }

  @Override
  public void close() {
    if (!ended) {
      ended = true;
      cancel.run();
    }
  }

  private boolean fill() throws IOException {
    while (!ended && piece.available() == 0) {
      if (events.isEmpty()) {
        demand.run();
      }
      try {
        byte[] bytes = events.take().get();
        ended = bytes == null;
        piece = new ByteArrayInputStream(ended ? new byte[0] : bytes);
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
    }
    return !ended;
  }
}
