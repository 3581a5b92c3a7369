package dev.breakwater.client;

import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Relay;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

/**
 * Captures a request body from a publisher, which may not bear a second subscription. Past the
 * limit it stops, and is itself a publisher of the whole body: what it has read, and then the rest.
 */
public final class PublishedBody extends Relay<ByteBuffer> {
  private final HeldBytes held;
  private final boolean givenAway;
  private final CompletableFuture<Boolean> captured = new CompletableFuture<>();

  public PublishedBody(HeldBytes held) {
    this(held, false);
  }

  /** Buffers that are given away, and not merely lent, may be kept without a copy. */
  PublishedBody(HeldBytes held, boolean givenAway) {
    this.held = held;
    this.givenAway = givenAway;
  }

  /**
   * True once the whole body is held; false if it is too large. On false or failure it is released.
   */
  public CompletableFuture<Boolean> captured() {
    return captured;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    super.onSubscribe(subscription);
    askAhead();
  }

  @Override
  public void onNext(ByteBuffer bytes) {
    boolean capturing;
    boolean fits;
    synchronized (held) {
      capturing = !captured.isDone();
      fits = capturing && (givenAway ? held.adopt(bytes) : held.append(bytes));
    }
    if (!capturing) {
      super.onNext(bytes);
      return;
    }
    taken(fits);
    if (!fits) {
      putFirst(held.buffers());
      release();
      captured.complete(false);
    }
  }

  @Override
  public void onComplete() {
    super.onComplete();
    captured.complete(true);
  }

  @Override
  public void onError(Throwable cause) {
    cutOff(cause);
    if (captured.completeExceptionally(cause)) {
      release();
    }
  }

  private void release() {
    synchronized (held) {
      held.release();
    }
  }
}
