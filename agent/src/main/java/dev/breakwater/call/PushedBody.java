package dev.breakwater.call;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** The body from a client that delivers bytes as they come. */
final class PushedBody extends Relay<List<ByteBuffer>> implements Body {
  private final Watch watch;

  PushedBody(Watch watch) {
    this.watch = watch;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    super.onSubscribe(subscription);
    if (watch.isHolding()) {
      askAhead();
    }
  }

  @Override
  protected void beforeAsking() {
    watch.awaitingBytes();
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    if (watch.bytesArrived(buffers)) {
      taken(watch.isHolding());
      watch.announceVerdict();
    } else {
      passOn(buffers);
    }
  }

  @Override
  public void onError(Throwable cause) {
    super.onError(watch.bodyBroke(cause));
    watch.announceVerdict();
  }

  @Override
  public void onComplete() {
    Throwable cut = watch.bodyEnded();
    if (cut == null) {
      passOn(List.of());
      super.onComplete();
    } else {
      super.onError(cut);
    }
    watch.announceVerdict();
  }

  @Override
  public void subscribe(Flow.Subscriber<? super List<ByteBuffer>> subscriber) {
    List<ByteBuffer> held = watch.takeHeld();
    if (!held.isEmpty()) {
      putFirst(List.of(held));
    }
    super.subscribe(subscriber);
  }

  @Override
  public void cancel() {
    watch.bodyClosed();
    super.cancel();
  }

  @Override
  public boolean isOver() {
    return isUpstreamOver();
  }

  @Override
  public void drop(@Nullable Throwable tail) {
    cutOff(tail);
  }

  private void passOn(List<ByteBuffer> buffers) {
    List<ByteBuffer> passed = watch.forApp(buffers);
    if (passed.isEmpty()) {
      taken(false);
    } else {
      super.onNext(passed);
    }
  }
}
