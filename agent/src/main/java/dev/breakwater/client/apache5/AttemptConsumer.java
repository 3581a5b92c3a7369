package dev.breakwater.client.apache5;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Attempt;
import dev.breakwater.client.AttemptMark;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * Feeds an attempt. The client pushes bytes until its window is used up, and gets a new one only
 * when more bytes are wanted.
 */
final class AttemptConsumer
    implements AsyncResponseConsumer<Boolean>, FutureCallback<Boolean>, Flow.Subscription {
  static final int WINDOW = 64 * 1024;

  private final Attempt<ResponseHead> attempt;
  private final AttemptMark mark;
  private final AtomicBoolean over = new AtomicBoolean();
  private volatile Flow.@Nullable Subscriber<List<ByteBuffer>> body;
  private volatile @Nullable List<? extends Header> trailers;
  private volatile @Nullable Future<?> exchange;
  private @Nullable FutureCallback<Boolean> result;
  private @Nullable CapacityChannel exhausted;
  private boolean wanted;

  AttemptConsumer(Attempt<ResponseHead> attempt, AttemptMark mark) {
    this.attempt = attempt;
    this.mark = mark;
  }

  void belongsTo(Future<?> started) {
    exchange = started;
  }

  @Override
  public void consumeResponse(
      HttpResponse response,
      @Nullable EntityDetails entity,
      HttpContext context,
      FutureCallback<Boolean> callback)
      throws IOException {
    if (over.get()) {
      // The cancel missed the exchange, and nobody would read this body.
      throw Attempts.cancellation();
    }
    result = callback;
    ResponseHead head = new ResponseHead(response, entity, () -> trailers);
    Flow.Subscriber<List<ByteBuffer>> subscriber =
        attempt.push(
            response.getCode(),
            Translation.ofResponse(response, entity),
            () -> attempt.answered(head));
    body = subscriber;
    subscriber.onSubscribe(this);
    if (entity == null) {
      streamEnd(null);
    }
  }

  @Override
  public void consume(ByteBuffer bytes) {
    if (bytes.hasRemaining()) {
      synchronized (this) {
        wanted = false;
      }
      ByteBuffer copy = ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
      requireNonNull(body).onNext(List.of(copy));
    }
  }

  @Override
  public void updateCapacity(CapacityChannel channel) throws IOException {
    synchronized (this) {
      exhausted = wanted ? null : channel;
      if (!wanted) {
        return;
      }
    }
    channel.update(WINDOW);
  }

  @Override
  public void request(long one) {
    CapacityChannel channel;
    synchronized (this) {
      wanted = true;
      channel = exhausted;
      exhausted = null;
    }
    try {
      if (channel != null) {
        channel.update(WINDOW);
      }
    } catch (IOException broken) {
      failed(broken);
    }
  }

  @Override
  public void streamEnd(@Nullable List<? extends Header> fields) {
    if (!over.getAndSet(true)) {
      trailers = fields;
      requireNonNull(result).completed(true);
      requireNonNull(body).onComplete();
    }
  }

  @Override
  public void failed(Exception cause) {
    if (!over.getAndSet(true)) {
      Flow.Subscriber<List<ByteBuffer>> subscriber = body;
      if (subscriber == null) {
        attempt.failed(cause);
      } else {
        subscriber.onError(cause);
      }
    }
  }

  /**
   * The future ends an attempt of the HTTP/2-only client, and the mark one of the pooling client.
   */
  @Override
  public void cancel() {
    if (!over.getAndSet(true)) {
      Future<?> started = exchange;
      if (started != null) {
        started.cancel(true);
      }
      mark.disconnect();
    }
  }

  /** The client does this to its calls when it shuts down. */
  @Override
  public void cancelled() {
    failed(Attempts.cancellation());
  }

  @Override
  public void informationResponse(HttpResponse response, HttpContext context) {}

  @Override
  public void completed(Boolean ended) {}

  @Override
  public void releaseResources() {}
}
