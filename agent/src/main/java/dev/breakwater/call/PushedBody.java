package dev.breakwater.call;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** The body from a client that delivers bytes as they come. */
final class PushedBody extends Relay<List<ByteBuffer>> implements Body {
  private final Attempt<?> attempt;

  PushedBody(Attempt<?> attempt) {
    this.attempt = attempt;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    super.onSubscribe(subscription);
    if (attempt.isHolding()) {
      askAhead();
    }
  }

  @Override
  protected void beforeAsking() {
    attempt.awaitingBytes();
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    if (attempt.bytesArrived(buffers)) {
      taken(attempt.isHolding());
      attempt.announceVerdict();
    } else {
      passOn(buffers);
    }
  }

  @Override
  public void onError(Throwable cause) {
    super.onError(attempt.bodyBroke(cause));
    attempt.announceVerdict();
  }

  @Override
  public void onComplete() {
    Throwable cut = attempt.bodyEnded();
    if (cut == null) {
      passOn(List.of());
      super.onComplete();
    } else {
      super.onError(cut);
    }
    attempt.announceVerdict();
  }

  @Override
  public void subscribe(Flow.Subscriber<? super List<ByteBuffer>> subscriber) {
    List<ByteBuffer> held = attempt.takeHeld();
    if (!held.isEmpty()) {
      putFirst(List.of(held));
    }
    super.subscribe(subscriber);
  }

  @Override
  public void cancel() {
    attempt.bodyClosed();
    super.cancel();
  }

  @Override
  public void drop(@Nullable Throwable tail) {
    cutOff(tail);
  }

  private void passOn(List<ByteBuffer> buffers) {
    List<ByteBuffer> passed = attempt.forApp(buffers);
    if (passed.isEmpty()) {
      taken(false);
    } else {
      super.onNext(passed);
    }
  }
}
