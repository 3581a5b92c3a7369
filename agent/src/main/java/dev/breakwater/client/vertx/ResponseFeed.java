package dev.breakwater.client.vertx;

import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plays an answer's body to the app on its context. It flows until the app pauses it. */
final class ResponseFeed implements Flow.Subscriber<List<ByteBuffer>> {
  private static final long FLOWING = Long.MAX_VALUE;

  private final AppCall app;
  private final Consumer<Buffer> onData;
  private final Consumer<MultiMap> onEnd;
  private final Consumer<Throwable> onFailure;
  private final AtomicLong demand = new AtomicLong(FLOWING);

  // The rest belongs to the context.
  private final ArrayDeque<Runnable> events = new ArrayDeque<>(2);
  private Supplier<MultiMap> trailers = MultiMap::caseInsensitiveMultiMap;
  private Flow.@Nullable Subscription subscription;
  private boolean asked;
  private boolean stopped;

  ResponseFeed(
      AppCall app,
      Consumer<Buffer> onData,
      Consumer<MultiMap> onEnd,
      Consumer<Throwable> onFailure) {
    this.app = app;
    this.onData = onData;
    this.onEnd = onEnd;
    this.onFailure = onFailure;
  }

  void endWith(Supplier<MultiMap> realTrailers) {
    trailers = realTrailers;
  }

  void pause() {
    demand.set(0);
  }

  void fetch(long count) {
    demand.updateAndGet(now -> now + count < 0 ? FLOWING : now + count);
    app.later(this::drain);
  }

  void stop() {
    stopped = true;
    events.clear();
    if (subscription != null) {
      subscription.cancel();
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription granted) {
    subscription = granted;
    if (stopped) {
      granted.cancel();
    }
    app.later(this::drain);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    app.later(
        () -> {
          asked = false;
          for (ByteBuffer buffer : buffers) {
            events.add(() -> onData.accept(Buffers.of(buffer)));
          }
          drain();
        });
  }

  @Override
  public void onComplete() {
    last(() -> onEnd.accept(trailers.get()));
  }

  @Override
  public void onError(Throwable cause) {
    last(() -> onFailure.accept(cause));
  }

  private void last(Runnable event) {
    app.later(
        () -> {
          asked = true;
          events.add(event);
          drain();
        });
  }

  private void drain() {
    while (!stopped && !events.isEmpty() && takeDemand()) {
      events.remove().run();
    }
    if (!stopped && !asked && events.isEmpty() && subscription != null) {
      asked = true;
      subscription.request(1);
    }
  }

  private boolean takeDemand() {
    return demand.getAndUpdate(now -> now == FLOWING || now == 0 ? now : now - 1) > 0;
  }
}
