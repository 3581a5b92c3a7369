package dev.breakwater.client.vertx;

import io.vertx.core.http.HttpClientRequest;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Writes a body that is too large to hold to a real request, as fast as the connection takes it.
 */
final class Upload implements Flow.Subscriber<ByteBuffer> {
  private final HttpClientRequest request;
  private Flow.@Nullable Subscription subscription;

  Upload(HttpClientRequest request) {
    this.request = request;
  }

  @Override
  public void onSubscribe(Flow.Subscription granted) {
    subscription = granted;
    askForMore();
  }

  @Override
  public void onNext(ByteBuffer piece) {
    request.write(Buffers.of(piece)).onSuccess(written -> askForMore());
  }

  @Override
  public void onComplete() {
    request.end();
  }

  /** Only the end of the call fails the body, and that resets the request too. */
  @Override
  public void onError(Throwable cause) {}

  private void askForMore() {
    if (subscription != null) {
      subscription.request(1);
    }
  }
}
