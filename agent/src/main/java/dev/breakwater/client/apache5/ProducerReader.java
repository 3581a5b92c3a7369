package dev.breakwater.client.apache5;

import dev.breakwater.policy.Scheduler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.jspecify.annotations.Nullable;

/** Stands in for a connection, and so reads the app's request body, one piece for each request. */
final class ProducerReader implements DataStreamChannel, Flow.Subscription {
  private final AsyncEntityProducer producer;
  private final Flow.Subscriber<ByteBuffer> subscriber;
  private final Scheduler scheduler;
  private final AtomicInteger wakeUps = new AtomicInteger();
  private volatile boolean wanted;
  private volatile boolean over;
  private volatile long written;

  ProducerReader(
      AsyncEntityProducer producer, Flow.Subscriber<ByteBuffer> subscriber, Scheduler scheduler) {
    this.producer = producer;
    this.subscriber = subscriber;
    this.scheduler = scheduler;
  }

  @Override
  public void request(long one) {
    wanted = true;
    pump();
  }

  @Override
  public void cancel() {
    over = true;
  }

  /** Producers call this with their locks held, and expect to be asked on another thread. */
  @Override
  public void requestOutput() {
    pumpAfter(0);
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // A producer writes from one thread at a time.
  public int write(ByteBuffer bytes) {
    int count = wanted && !over ? bytes.remaining() : 0;
    if (count > 0) {
      wanted = false;
      written += count;
      subscriber.onNext(ByteBuffer.allocate(count).put(bytes).flip());
    }
    return count;
  }

  @Override
  public void endStream(@Nullable List<? extends Header> trailers) {
    endStream();
  }

  @Override
  public void endStream() {
    if (!over) {
      over = true;
      subscriber.onComplete();
    }
  }

  private void pumpAfter(long nanos) {
    if (!over) {
      scheduler.at(scheduler.now() + nanos, () -> scheduler.handOff(this::pump));
    }
  }

  /** One thread at a time calls the producer; others leave their work to it. */
  private void pump() {
    int handled = wakeUps.getAndIncrement() == 0 ? 1 : 0;
    while (handled > 0) {
      if (wanted && !over) {
        produce();
      }
      handled = wakeUps.addAndGet(-handled);
    }
  }

  private void produce() {
    long before = written;
    try {
      producer.produce(this);
      if (over || written > before) {
        return;
      }
      if (written == producer.getContentLength()) {
        endStream();
      } else if (producer.available() > 0) {
        // It claims to have bytes, so it will not call when it has.
        pumpAfter(Scheduler.MILLISECOND);
      }
    } catch (IOException | RuntimeException failure) {
      over = true;
      subscriber.onError(failure);
    }
  }
}
