package dev.breakwater.client;

import dev.breakwater.call.HeldBytes;
import dev.breakwater.threads.AgentThreads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Captures a request body that the app writes to a stream, and may be able to write only once.
 *
 * <p>A body of unknown length can outgrow the limit in the middle of a write, where the app can be
 * neither paused nor restarted. The request is then sent from another thread, whose body lends its
 * connection to this stream until the app is done.
 *
 * @param <R> the client's response
 */
public final class WrittenBody<R> extends OutputStream {

  /** Writes a body. */
  public interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Sends the app's request once, unguarded, with a body that can be written only once. */
  public interface Sender<R> {
    R send(Writer body) throws IOException;
  }

  private final HeldBytes held;
  private final Sender<R> sender;
  private final CompletableFuture<Boolean> written = new CompletableFuture<>();
  private @Nullable CompletableFuture<R> response;
  private @Nullable OutputStream wire;

  private WrittenBody(HeldBytes held, Sender<R> sender) {
    this.held = held;
    this.sender = sender;
  }

  /** Returns null once the whole body is held, or the response if it was too large and was sent. */
  public static <R> @Nullable R capture(Writer app, HeldBytes held, Sender<R> sender)
      throws IOException {
    WrittenBody<R> body = new WrittenBody<>(held, sender);
    try {
      app.writeTo(body);
      body.written.complete(true);
    } catch (IOException | RuntimeException | Error failure) {
      held.release();
      body.written.completeExceptionally(failure);
      if (body.response == null) {
        throw failure;
      }
    }
    return body.response == null ? null : await(body.response);
  }

  @Override
  public void write(int unit) throws IOException {
    write(new byte[] {(byte) unit}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (wire != null) {
      wire.write(bytes, offset, length);
    } else if (response != null) {
      throw new IOException("The request ended before its body");
    } else if (!held.append(ByteBuffer.wrap(bytes, offset, length))) {
      held.release();
      wire = connect();
      held.writeTo(wire);
    }
  }

  @Override
  public void flush() throws IOException {
    if (wire != null) {
      wire.flush();
    }
  }

  private OutputStream connect() throws IOException {
    CompletableFuture<OutputStream> lent = new CompletableFuture<>();
    CompletableFuture<R> sent = new CompletableFuture<>();
    response = sent;
    Writer lender =
        out -> {
          lent.complete(out);
          await(written);
        };
    AgentThreads.blocking()
        .execute(
            () -> {
              try {
                sent.complete(sender.send(lender));
              } catch (IOException | RuntimeException | Error failure) {
                sent.completeExceptionally(failure);
              }
              lent.completeExceptionally(new IOException("The request ended before its body"));
            });
    return await(lent);
  }

  private static <T> T await(CompletableFuture<T> future) throws IOException {
    try {
      return future.get();
    } catch (ExecutionException failure) {
      throw Adapter.rethrow(failure.getCause() == null ? failure : failure.getCause());
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
