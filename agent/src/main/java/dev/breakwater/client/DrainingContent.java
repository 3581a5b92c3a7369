package dev.breakwater.client;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The content of a client that reads a response to its end when the stream is closed, to keep the
 * connection. The agent must be able to let go of an endless body, so here closing early aborts.
 */
public final class DrainingContent extends FilterInputStream {
  private final Runnable abort;
  private volatile boolean ended;

  public DrainingContent(InputStream content, Runnable abort) {
    super(content);
    this.abort = abort;
  }

  /** Closes the body that the app was given in the client's own manner. */
  public static void drainAndClose(InputStream body) {
    try (body) {
      body.transferTo(OutputStream.nullOutputStream());
    } catch (IOException unread) {
      // The app has read all that it wants, so a fault in the rest costs only the connection.
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    ended = count < 0;
    return count;
  }

  @Override
  public void close() throws IOException {
    if (ended) {
      in.close();
    } else {
      abort.run();
    }
  }
}
