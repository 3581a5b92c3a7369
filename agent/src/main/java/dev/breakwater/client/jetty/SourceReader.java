package dev.breakwater.client.jetty;

import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.eclipse.jetty.io.Content;

/** Reads a source for a relay, which asks for one piece at a time. */
final class SourceReader<T> implements Flow.Subscription {
  private final Content.Source source;
  private final Flow.Subscriber<T> subscriber;
  private final Function<ByteBuffer, T> toItem;
  private final Runnable onCancel;
  private final AtomicBoolean over = new AtomicBoolean();

  SourceReader(
      Content.Source source,
      Flow.Subscriber<T> subscriber,
      Function<ByteBuffer, T> toItem,
      Runnable onCancel) {
    this.source = source;
    this.subscriber = subscriber;
    this.toItem = toItem;
    this.onCancel = onCancel;
  }

  /** Reads only when called back, so that the source keeps it apart from its own work. */
  @Override
  public void request(long one) {
    if (!over.get()) {
      source.demand(this::read);
    }
  }

  @Override
  public void cancel() {
    if (!over.getAndSet(true)) {
      onCancel.run();
    }
  }

  void fail(Throwable cause) {
    if (!over.getAndSet(true)) {
      subscriber.onError(cause);
    }
  }

  private void read() {
    while (!over.get()) {
      Content.Chunk chunk = source.read();
      if (chunk == null) {
        source.demand(this::read);
        return;
      } else if (Content.Chunk.isFailure(chunk)) {
        fail(chunk.getFailure());
        source.fail(chunk.getFailure());
        return;
      } else if (passOn(chunk)) {
        return;
      }
    }
  }

  /** Returns whether it had any bytes. */
  private boolean passOn(Content.Chunk chunk) {
    ByteBuffer copy = ByteBuffer.allocate(chunk.remaining()).put(chunk.getByteBuffer()).flip();
    boolean ends = chunk.isLast() && !over.getAndSet(true);
    boolean hasBytes = copy.hasRemaining();
    chunk.release();
    if (hasBytes) {
      subscriber.onNext(toItem.apply(copy));
    }
    if (ends) {
      subscriber.onComplete();
    }
    return hasBytes;
  }
}
