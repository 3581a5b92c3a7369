package dev.breakwater.client.vertx;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Publishes what the app writes, to a subscriber that asks for one piece at a time. A write
 * completes only once it has been taken, which holds the app back as a socket would.
 */
final class RequestQueue implements Flow.Subscription {
  private static final int FULL = 64 * 1024;

  private record Write(ByteBuffer bytes, boolean last, Promise<Void> taken) {}

  private final AppCall app;
  private final Runnable onDrained;
  private final AtomicLong queuedBytes = new AtomicLong();

  // The rest belongs to the context.
  private final ArrayDeque<Write> writes = new ArrayDeque<>(2);
  private Flow.@Nullable Subscriber<ByteBuffer> body;
  private @Nullable Throwable failure;
  private boolean wanted;

  RequestQueue(AppCall app, Runnable onDrained) {
    this.app = app;
    this.onDrained = onDrained;
  }

  Future<Void> write(byte[] bytes, boolean last) {
    Write write = new Write(ByteBuffer.wrap(bytes), last, app.promise());
    queuedBytes.addAndGet(bytes.length);
    app.later(
        () -> {
          writes.add(write);
          drain();
        });
    return write.taken.future();
  }

  boolean isFull() {
    return queuedBytes.get() >= FULL;
  }

  void subscribe(Flow.Subscriber<ByteBuffer> subscriber) {
    body = subscriber;
    subscriber.onSubscribe(this);
  }

  /** Fails the writes that are left, and a body that is not yet whole. */
  void breakOff(Throwable cause) {
    failure = cause;
    if (body != null) {
      body.onError(cause);
      body = null;
    }
    drain();
  }

  @Override
  public void request(long count) {
    app.later(
        () -> {
          wanted = true;
          drain();
        });
  }

  /** The attempt's response or failure follows, and breaks the writes off. */
  @Override
  public void cancel() {}

  private void drain() {
    while (failure != null && !writes.isEmpty()) {
      writes.remove().taken.tryFail(failure);
    }
    while (body != null && wanted && !writes.isEmpty()) {
      Flow.Subscriber<ByteBuffer> taker = body;
      Write write = writes.remove();
      int size = write.bytes.remaining();
      if (size > 0) {
        wanted = false;
        taker.onNext(write.bytes);
      }
      if (write.last) {
        body = null;
        taker.onComplete();
      }
      write.taken.tryComplete();
      long before = queuedBytes.getAndAdd(-size);
      if (before >= FULL && before - size < FULL) {
        onDrained.run();
      }
    }
  }
}
