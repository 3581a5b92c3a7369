package dev.breakwater.client.vertx;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.client.NettyFailures;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpClosedException;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.http.StreamResetException;
import io.vertx.core.net.HostAndPort;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends one call's attempts through the app's client, on the caller's context. */
final class VertxTransport implements Transport<HttpClientResponse> {
  private final AppCall app;
  private final HttpClientRequest original;
  private final @Nullable HostAndPort virtualHost;

  /** The app's wait for a response's head. As without the agent, it starts with a connection. */
  private final long timeout;

  private volatile @Nullable Long connectedAt;

  @SuppressWarnings("deprecation") // Apps still set it.
  VertxTransport(AppCall app, HttpClientRequest original, @Nullable HostAndPort virtualHost) {
    this.app = app;
    this.original = original;
    this.virtualHost = virtualHost;
    long idle = app.options().getIdleTimeout();
    this.timeout = MILLISECONDS.toNanos(Math.max(0, idle >= 0 ? idle : app.options().getTimeout()));
  }

  /** Sends the app's request as it is, with the body that the writer gives it. */
  Future<HttpClientResponse> sendOriginal(Exchange exchange, Consumer<HttpClientRequest> writer) {
    RequestOptions options =
        options()
            .setURI(original.getURI())
            .setHeaders(HttpHeaders.headers().addAll(original.headers()));
    return exchange.start(
        options,
        request -> {
          if (virtualHost != null) {
            request.authority(virtualHost);
          }
          writer.accept(timed(request).setChunked(original.isChunked()));
        });
  }

  Consumer<HttpClientRequest> writerOf(byte[] body) {
    return body.length == 0
        ? HttpClientRequest::end
        : request -> request.end(app.internals().wrap(body));
  }

  @Override
  public void send(Attempt<HttpClientResponse> attempt) {
    Exchange exchange = new Exchange(app);
    app.later(
        () ->
            start(attempt, exchange)
                .onSuccess(response -> judge(attempt, exchange, response))
                .onFailure(attempt::failed));
    attempt.onAbort(exchange::cancel);
  }

  @Override
  public Mishap classify(Throwable failure) {
    if (failure instanceof TimeoutException) {
      // The wait for a connection may be one for the pool, which is no news of the provider.
      boolean unsent = String.valueOf(failure.getMessage()).contains("getting a connection");
      return unsent ? Mishap.APP_FAULT : Mishap.APP_TIMEOUT;
    }
    boolean closed =
        failure instanceof HttpClosedException || failure instanceof StreamResetException;
    return closed ? Mishap.BROKEN : NettyFailures.classify(failure);
  }

  @Override
  public long timeout() {
    Long since = connectedAt;
    return timeout == 0 || since == null
        ? timeout
        : Math.max(1, timeout - (System.nanoTime() - since));
  }

  private Future<HttpClientResponse> start(Attempt<?> attempt, Exchange exchange) {
    try {
      Consumer<HttpClientRequest> writer = writerOf(attempt.request().body());
      return attempt.isRewritten()
          ? exchange.start(rewritten(attempt.request()), request -> writer.accept(timed(request)))
          : sendOriginal(exchange, writer);
    } catch (RuntimeException refusedHeader) {
      return Future.failedFuture(refusedHeader);
    }
  }

  private RequestOptions rewritten(Request request) {
    Url url = request.url();
    RequestOptions options =
        options()
            .setURI(url.full().substring(url.origin().length()))
            .setHeaders(VertxHeaders.of(request.headers()));
    if (!url.sameOrigin(app.origin())) {
      app.internals().clearServer(options);
      options.setHost(url.host()).setPort(url.port()).setSsl(url.scheme().equals("https"));
    }
    return options;
  }

  private RequestOptions options() {
    return new RequestOptions(app.options())
        .setMethod(original.getMethod())
        .setTraceOperation(original.traceOperation())
        .setFollowRedirects(false)
        .setIdleTimeout(0);
  }

  private HttpClientRequest timed(HttpClientRequest request) {
    if (timeout == 0) {
      return request;
    }
    long left = timeout();
    if (connectedAt == null) {
      connectedAt = System.nanoTime();
    }
    return request.idleTimeout(Math.max(1, left / 1_000_000));
  }

  private static void judge(
      Attempt<HttpClientResponse> attempt, Exchange exchange, HttpClientResponse response) {
    if (attempt.isForeign()) {
      // The app would follow a redirect with its own credentials.
      response.headers().remove("location");
    }
    Headers headers = new VertxHeaders(response.headers());
    exchange.subscribe(
        attempt.push(response.statusCode(), headers, () -> attempt.answered(response)));
  }
}
