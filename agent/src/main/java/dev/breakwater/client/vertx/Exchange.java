package dev.breakwater.client.vertx;

import dev.breakwater.call.Relay;
import dev.breakwater.client.Reentry;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One real request, and the publisher of its response's body. */
final class Exchange extends Relay<List<ByteBuffer>> {
  /** The client reports a broken connection ahead of the pieces that it still holds. */
  private static final int READ_AHEAD = 16;

  private static final long GRACE_MILLIS = 10;

  private final AppCall app;
  private @Nullable HttpClientRequest request;
  private volatile @Nullable HttpClientResponse response;
  private boolean aborted;
  private boolean over;

  Exchange(AppCall app) {
    this.app = app;
  }

  /** Call it on the context. The writer gets the request once there is a connection. */
  Future<HttpClientResponse> start(RequestOptions options, Consumer<HttpClientRequest> writer) {
    Future<HttpClientRequest> connected;
    try {
      connected = Reentry.unhooked(() -> ((HttpClient) app.client()).request(options));
    } catch (RuntimeException refused) {
      return Future.failedFuture(refused);
    }
    return connected.compose(
        opened -> {
          request = opened;
          opened.exceptionHandler(alsoFailsTheResponse -> {});
          Future<HttpClientResponse> head = opened.response().map(this::read);
          if (aborted) {
            reset();
          } else {
            write(opened, writer);
          }
          return head;
        });
  }

  @Override
  public void request(long count) {
    super.request(count);
    HttpClientResponse reading = response;
    if (reading != null) {
      reading.fetch(count);
    }
  }

  /** Ends the exchange from any thread. */
  @Override
  public void cancel() {
    super.cancel();
    app.later(this::abort);
  }

  private void write(HttpClientRequest opened, Consumer<HttpClientRequest> writer) {
    try {
      writer.accept(opened);
    } catch (RuntimeException refused) {
      reset();
      throw refused;
    }
  }

  private HttpClientResponse read(HttpClientResponse head) {
    response = head;
    head.pause();
    head.handler((Buffer piece) -> onNext(List.of(ByteBuffer.wrap(piece.getBytes()))));
    head.exceptionHandler(
        failure -> {
          over = true;
          onError(failure);
        });
    head.endHandler(
        end -> {
          over = true;
          onComplete();
        });
    return head.fetch(READ_AHEAD);
  }

  private void abort() {
    HttpClientResponse reading = response;
    if (aborted || over) {
      return;
    }
    aborted = true;
    if (reading == null) {
      reset();
      return;
    }
    // If the end has arrived unread, another call may have the connection, and a reset closes it.
    reading.resume();
    app.context().owner().setTimer(GRACE_MILLIS, timer -> reset());
  }

  private void reset() {
    if (request != null && !over) {
      app.internals().reset(request);
    }
  }
}
