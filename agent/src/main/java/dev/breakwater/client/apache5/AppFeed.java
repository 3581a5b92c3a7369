package dev.breakwater.client.apache5;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Answer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.nio.AsyncDataConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands the answer to the app as a connection would, within the window that its consumer grants.
 */
final class AppFeed implements Flow.Subscriber<List<ByteBuffer>> {
  private final AsyncExecCallback app;
  private final AtomicBoolean over = new AtomicBoolean();
  private @Nullable ResponseHead head;
  private @Nullable AsyncDataConsumer consumer;
  private volatile Flow.@Nullable Subscription subscription;
  private long window = AttemptConsumer.WINDOW;
  private boolean paused;

  AppFeed(AsyncExecCallback app) {
    this.app = app;
  }

  void deliver(ResponseHead arrived, Answer.Response<?> answer) {
    head = arrived;
    answer.headers().forEach(arrived.response()::setHeader);
    try {
      consumer = over.get() ? null : app.handleResponse(arrived.response(), arrived.entity());
    } catch (HttpException | IOException | RuntimeException refused) {
      fail(refused);
    }
    answer.publisher().subscribe(this);
  }

  void fail(Throwable cause) {
    if (!over.getAndSet(true)) {
      Flow.Subscription live = subscription;
      if (live != null) {
        live.cancel();
      }
      app.failed(cause instanceof Exception exception ? exception : new IOException(cause));
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription offered) {
    subscription = offered;
    if (over.get()) {
      offered.cancel();
    } else {
      offered.request(1);
    }
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    AsyncDataConsumer reader = consumer;
    try {
      long count = 0;
      for (ByteBuffer buffer : buffers) {
        count += buffer.remaining();
        if (reader != null) {
          reader.consume(buffer);
        }
      }
      if (reader != null && usesUpWindow(count)) {
        reader.updateCapacity(this::widen);
      } else {
        requireNonNull(subscription).request(1);
      }
    } catch (IOException | RuntimeException refused) {
      fail(refused);
    }
  }

  @Override
  public void onError(Throwable cause) {
    fail(cause);
  }

  @Override
  public void onComplete() {
    try {
      if (consumer != null && !over.get()) {
        consumer.streamEnd(requireNonNull(head).trailers().get());
      }
    } catch (HttpException | IOException | RuntimeException refused) {
      fail(refused);
    }
    if (!over.getAndSet(true)) {
      app.completed();
    }
  }

  /** What was held comes all at once, and no consumer expects to owe that much. */
  private synchronized boolean usesUpWindow(long count) {
    window = Math.max(0, window - count);
    paused = window == 0;
    return paused;
  }

  private void widen(int increment) {
    boolean resumes;
    synchronized (this) {
      window += Math.max(0, increment);
      resumes = paused && window > 0;
      paused &= !resumes;
    }
    if (resumes) {
      requireNonNull(subscription).request(1);
    }
  }
}
