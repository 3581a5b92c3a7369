package dev.breakwater.client.jetty;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.thread.SerializedInvoker;
import org.jspecify.annotations.Nullable;

/** A publisher as a source. It asks for more only when its reader has run out. */
class PublishedSource<T> implements Content.Source, Flow.Subscriber<T> {
  private final SerializedInvoker invoker = new SerializedInvoker();
  private final ArrayDeque<ByteBuffer> ready = new ArrayDeque<>(2);
  private final Function<T, List<ByteBuffer>> toBuffers;
  private final Consumer<@Nullable Throwable> onEnd;
  private Flow.@Nullable Subscription subscription;
  private Content.@Nullable Chunk last;
  private @Nullable Runnable demand;
  private boolean asked;
  private boolean ended;

  /** The end is reported once: with null when the reader has reached it, or with a failure. */
  PublishedSource(Function<T, List<ByteBuffer>> toBuffers, Consumer<@Nullable Throwable> onEnd) {
    this.toBuffers = toBuffers;
    this.onEnd = onEnd;
  }

  /**
   * Runs a reader's callback. As with Jetty's own sources, the end is never reported inside one.
   */
  final void invoke(Runnable callback) {
    invoker.run(callback);
  }

  @Override
  public final Content.@Nullable Chunk read() {
    askIfEmpty();
    Content.Chunk end;
    synchronized (this) {
      if (!ready.isEmpty()) {
        return Content.Chunk.from(ready.remove(), false);
      }
      end = last;
    }
    if (end != null) {
      reportEnd(end.getFailure());
    }
    return end;
  }

  @Override
  public final void demand(Runnable callback) {
    synchronized (this) {
      demand = callback;
    }
    askIfEmpty();
    wakeReader();
  }

  @Override
  public final void fail(Throwable cause) {
    Flow.Subscription live;
    synchronized (this) {
      ready.clear();
      live = subscription;
    }
    if (live != null) {
      live.cancel();
    }
    onError(cause);
  }

  @Override
  public final void onSubscribe(Flow.Subscription offered) {
    boolean tooLate;
    synchronized (this) {
      subscription = offered;
      tooLate = last != null;
    }
    if (tooLate) {
      offered.cancel();
    }
  }

  @Override
  public final void onNext(T item) {
    synchronized (this) {
      asked = false;
      ready.addAll(toBuffers.apply(item));
    }
    wakeReader();
  }

  @Override
  public final void onError(Throwable cause) {
    synchronized (this) {
      if (ended || Content.Chunk.isFailure(last)) {
        return;
      }
      last = Content.Chunk.from(cause);
    }
    wakeReader();
    reportEnd(cause);
  }

  @Override
  public final void onComplete() {
    synchronized (this) {
      last = last == null ? Content.Chunk.EOF : last;
    }
    wakeReader();
  }

  private void askIfEmpty() {
    Flow.Subscription upstream;
    synchronized (this) {
      upstream = ready.isEmpty() && last == null && !asked ? subscription : null;
      asked |= upstream != null;
    }
    if (upstream != null) {
      upstream.request(1);
    }
  }

  private void wakeReader() {
    Runnable callback = null;
    synchronized (this) {
      if (!ready.isEmpty() || last != null) {
        callback = demand;
        demand = null;
      }
    }
    if (callback != null) {
      invoke(callback);
    }
  }

  private void reportEnd(@Nullable Throwable failure) {
    synchronized (this) {
      if (ended) {
        return;
      }
      ended = true;
    }
    invoke(() -> onEnd.accept(failure));
  }
}
