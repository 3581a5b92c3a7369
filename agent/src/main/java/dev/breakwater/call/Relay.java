package dev.breakwater.call;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Passes items from one publisher to one subscriber that may come much later, after items that were
 * taken out earlier. It asks upstream for one item at a time, and only when that item is wanted.
 */
public class Relay<T> implements Flow.Processor<T, T>, Flow.Subscription {
  private final ArrayDeque<T> pending = new ArrayDeque<>(2);
  private Flow.@Nullable Subscription upstream;
  private Flow.@Nullable Subscriber<? super T> downstream;
  private long demand;
  private boolean wantsOneMore;
  private boolean asked;
  private boolean upstreamOver;
  private @Nullable Throwable failure;
  private boolean finished;
  private boolean draining;

  /** A publisher of just these items. */
  public static <T> Relay<T> of(List<T> items) {
    Relay<T> relay = new Relay<>();
    relay.putFirst(items);
    relay.onComplete();
    return relay;
  }

  /** Called before each request to upstream. */
  protected void beforeAsking() {}

  /** Asks upstream for an item although no subscriber wants one yet. */
  protected final void askAhead() {
    synchronized (this) {
      wantsOneMore = true;
    }
    drain();
  }

  /** Call it from {@link #onNext} in place of this class's own, to keep the item out. */
  protected final void taken(boolean askAhead) {
    synchronized (this) {
      asked = false;
      wantsOneMore = askAhead;
    }
    drain();
  }

  final synchronized boolean isUpstreamOver() {
    return upstreamOver;
  }

  /** Puts items before all that are pending. */
  public final synchronized void putFirst(List<T> items) {
    for (int i = items.size() - 1; i >= 0; i--) {
      pending.addFirst(items.get(i));
    }
  }

  /**
   * Cancels upstream. A subscriber still gets what is pending, and then this failure or the end.
   */
  protected final void cutOff(@Nullable Throwable cause) {
    Flow.Subscription live;
    synchronized (this) {
      live = upstreamOver ? null : upstream;
    }
    end(cause);
    if (live != null) {
      live.cancel();
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    boolean tooLate;
    synchronized (this) {
      tooLate = upstreamOver;
      upstream = subscription;
    }
    if (tooLate) {
      subscription.cancel();
    }
    drain();
  }

  @Override
  public void onNext(T item) {
    synchronized (this) {
      asked = false;
      if (!upstreamOver) {
        pending.add(item);
      }
    }
    drain();
  }

  @Override
  public void onError(Throwable cause) {
    end(cause);
  }

  @Override
  public void onComplete() {
    end(null);
  }

  @Override
  public void subscribe(Flow.Subscriber<? super T> subscriber) {
    boolean second;
    synchronized (this) {
      second = downstream != null || finished;
    }
    if (second) {
      Relay<T> refusal = new Relay<>();
      refusal.end(new IllegalStateException("This body can be read only once"));
      refusal.subscribe(subscriber);
      return;
    }
    subscriber.onSubscribe(this);
    synchronized (this) {
      downstream = subscriber;
    }
    drain();
  }

  @Override
  public void request(long count) {
    if (count <= 0) {
      cutOff(new IllegalArgumentException("A request must be positive, but was " + count));
    }
    synchronized (this) {
      demand = count <= 0 || count > Long.MAX_VALUE - demand ? Long.MAX_VALUE : demand + count;
    }
    drain();
  }

  @Override
  public void cancel() {
    synchronized (this) {
      finished = true;
      pending.clear();
    }
    cutOff(null);
  }

  private void end(@Nullable Throwable cause) {
    synchronized (this) {
      if (!upstreamOver) {
        upstreamOver = true;
        failure = cause;
      }
    }
    drain();
  }

  /** One thread at a time signals, outside the lock; others leave their work to it. */
  private void drain() {
    Runnable signal = nextSignal(false);
    while (signal != null) {
      try {
        signal.run();
      } catch (RuntimeException | Error thrown) {
        abandon(thrown);
        return;
      }
      signal = nextSignal(true);
    }
  }

  private synchronized @Nullable Runnable nextSignal(boolean drainer) {
    if (draining && !drainer) {
      return null;
    }
    Runnable signal = finished ? null : dueSignal();
    draining = signal != null;
    return signal;
  }

  private @Nullable Runnable dueSignal() {
    Flow.Subscriber<? super T> subscriber = downstream;
    boolean wanted = subscriber != null && demand > 0;
    if (subscriber != null && wanted && !pending.isEmpty()) {
      T item = pending.remove();
      demand--;
      return () -> subscriber.onNext(item);
    }
    if (upstreamOver) {
      Throwable cause = failure;
      // Some subscribers drop what they have not consumed when they hear of a failure.
      boolean tooEarly = !pending.isEmpty() || (cause instanceof IOException && !wanted);
      if (subscriber == null || tooEarly) {
        return null;
      }
      finished = true;
      return cause == null ? subscriber::onComplete : () -> subscriber.onError(cause);
    }
    Flow.Subscription subscription = upstream;
    if (subscription == null || asked || !(wanted || wantsOneMore)) {
      return null;
    }
    asked = true;
    wantsOneMore = false;
    return () -> {
      beforeAsking();
      subscription.request(1);
    };
  }

  /** A subscriber or publisher threw. The JDK's client would end the exchange with that. */
  private void abandon(Throwable thrown) {
    Flow.Subscriber<? super T> subscriber;
    synchronized (this) {
      subscriber = finished ? null : downstream;
      draining = false;
    }
    if (subscriber == null) {
      onError(thrown);
    } else {
      cancel();
      subscriber.onError(thrown);
    }
  }
}
