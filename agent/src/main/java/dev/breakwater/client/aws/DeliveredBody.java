package dev.breakwater.client.aws;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import software.amazon.awssdk.http.SdkCancellationException;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Hands an answer's body to the app's subscriber, and then says how it ended. */
record DeliveredBody(
    SdkHttpResponse head,
    Subscriber<? super ByteBuffer> reader,
    Consumer<@Nullable Throwable> onEnd)
    implements Flow.Subscriber<List<ByteBuffer>> {

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    reader.onSubscribe(
        new Subscription() {
          @Override
          public void request(long count) {
            subscription.request(count);
          }

          @Override
          public void cancel() {
            subscription.cancel();
            onEnd.accept(new SdkCancellationException("Subscriber cancelled before the end"));
          }
        });
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    reader.onNext(buffers.size() == 1 ? buffers.get(0) : joined(buffers));
  }

  @Override
  public void onComplete() {
    try {
      reader.onComplete();
    } finally {
      onEnd.accept(null);
    }
  }

  @Override
  public void onError(Throwable cause) {
    Throwable failure = isEventStream() ? notRetried(cause) : cause;
    try {
      reader.onError(failure);
    } finally {
      onEnd.accept(failure);
    }
  }

  private boolean isEventStream() {
    String type = head.firstMatchingHeader("content-type").orElse("");
    return type.startsWith("application/vnd.amazon.eventstream");
  }

  /** The SDK retries whatever an I/O error has caused, and the app would get its events twice. */
  private static Throwable notRetried(Throwable cause) {
    var failure = new IllegalStateException("The event stream broke off: " + cause.getMessage());
    failure.addSuppressed(cause);
    return failure;
  }

  private static ByteBuffer joined(List<ByteBuffer> buffers) {
    ByteBuffer all = ByteBuffer.allocate(buffers.stream().mapToInt(ByteBuffer::remaining).sum());
    buffers.forEach(all::put);
    return all.flip();
  }
}
