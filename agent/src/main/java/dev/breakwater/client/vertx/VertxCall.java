package dev.breakwater.client.vertx;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Relay;
import dev.breakwater.client.PublishedBody;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.HostAndPort;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request of the app's: capture it, run the call, deliver. All on the caller's context. */
final class VertxCall {
  private final Guard guard;
  private final AppCall app;
  private final StandInConnection connection;
  private final StandInStream stream;
  private final HttpClientRequest request;
  private final String usualAuthority;

  private Runnable cancel = () -> {};
  private boolean failed;

  VertxCall(Guard guard, AppCall app) {
    this.guard = guard;
    this.app = app;
    Internals internals = app.internals();
    connection = new StandInConnection(app, this::fail);
    Object asConnection = connection.as(internals.connectionType);
    stream = new StandInStream(app, asConnection, this::capture, this::fail);
    RequestOptions forRedirects = new RequestOptions();
    Object asStream = stream.as(internals.streamType);
    HostAndPort authority = connection.authority();
    request = internals.newRequest(app.client(), asStream, asConnection, authority, forRedirects);
    RequestOptions options = app.options();
    // Given sooner, the proxy would rewrite this request as well as the attempts.
    forRedirects.setProxyOptions(options.getProxyOptions());
    request
        .setMethod(options.getMethod())
        .authority(authority)
        .setURI(options.getURI())
        .traceOperation(options.getTraceOperation())
        .setFollowRedirects(Boolean.TRUE.equals(options.getFollowRedirects()));
    if (options.getHeaders() != null) {
      request.headers().setAll(options.getHeaders());
    }
    usualAuthority = authority();
  }

  HttpClientRequest request() {
    return request;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A body fails only once the app has been told.
  private void capture() {
    if (failed) {
      return;
    }
    VertxTransport transport = new VertxTransport(app, request, virtualHost());
    Url url = app.origin().withTarget(request.getURI());
    Headers headers = Headers.of(request.headers());
    HeldBytes held =
        Intent.leftAlone(url.path(), headers) ? null : guard.bufferFor(url, lengthOf(headers));
    if (held == null) {
      Relay<ByteBuffer> passing = new Relay<>();
      stream.outgoing.subscribe(passing);
      sendOnce(transport, real -> passing.subscribe(new Upload(real)));
    } else {
      PublishedBody body = new PublishedBody(held);
      body.captured()
          .thenAccept(
              whole -> {
                if (whole) {
                  String method = request.getMethod().name();
                  run(new Request(method, url, headers, held.toArray()), held, transport);
                } else {
                  sendOnce(transport, real -> body.subscribe(new Upload(real)));
                }
              });
      stream.outgoing.subscribe(body);
    }
    if ("100-continue".equalsIgnoreCase(headers.first("expect"))) {
      stream.fireContinue();
    }
  }

  private void run(Request captured, HeldBytes held, VertxTransport transport) {
    cancel =
        guard.start(
            captured, held, transport, answer -> deliverLater(answer, transport, captured.body()));
  }

  private void deliverLater(
      Answer<HttpClientResponse> answer, VertxTransport transport, byte[] body) {
    try {
      app.later(() -> deliver(answer, transport, body));
    } catch (RejectedExecutionException vertxHasClosed) {
      if (answer instanceof Answer.Real<?> real) {
        real.abort(vertxHasClosed);
      }
    }
  }

  private void sendOnce(VertxTransport transport, Consumer<HttpClientRequest> writer) {
    Exchange exchange = new Exchange(app);
    cancel = exchange::cancel;
    transport
        .sendOriginal(exchange, writer)
        .onSuccess(real -> deliver(real, real.headers(), exchange))
        .onFailure(this::fail);
  }

  private void deliver(Answer<HttpClientResponse> answer, VertxTransport transport, byte[] body) {
    if (answer instanceof Answer.Real<HttpClientResponse> real) {
      MultiMap headers = real.response().headers();
      if (!real.headers().isEmpty()) {
        headers = VertxTransport.copy(Headers.of(headers));
        real.headers().forEach(headers::set);
      }
      deliver(real.response(), headers, real.publisher());
    } else if (answer instanceof Answer.Local<HttpClientResponse> local) {
      String reason = HttpResponseStatus.valueOf(local.status()).reasonPhrase();
      MultiMap headers = VertxTransport.copy(Headers.of(local.headers()));
      play(HttpVersion.HTTP_1_1, local.status(), reason, headers, local.publisher());
    } else if (answer instanceof Answer.Failed<HttpClientResponse> lost) {
      fail(lost.failure());
    } else if (answer instanceof Answer.Unguarded && !failed) {
      sendOnce(transport, VertxTransport.writerOf(body));
    }
  }

  private void deliver(
      HttpClientResponse real, MultiMap headers, Flow.Publisher<List<ByteBuffer>> body) {
    connection.standFor(real.request().connection());
    stream.incoming.endWith(real::trailers);
    play(real.version(), real.statusCode(), real.statusMessage(), headers, body);
  }

  private void play(
      HttpVersion version,
      int status,
      String reason,
      MultiMap headers,
      Flow.Publisher<List<ByteBuffer>> body) {
    body.subscribe(stream.incoming);
    if (!failed) {
      stream.fireHead(version, status, reason, headers);
    }
  }

  /** Ends everything, for a failure or because the app has reset its request. */
  private void fail(Throwable cause) {
    if (!failed) {
      failed = true;
      cancel.run();
      stream.incoming.stop();
      stream.fireFailure(cause);
      stream.outgoing.breakOff(cause);
    }
  }

  /** The name that the app has put in place of the host's, if any. */
  private @Nullable HostAndPort virtualHost() {
    String authority = authority();
    return authority.equals(usualAuthority) ? null : HostAndPort.parseAuthority(authority, -1);
  }

  private String authority() {
    String uri = request.absoluteURI();
    return uri.substring(uri.indexOf("://") + 3, uri.length() - request.getURI().length());
  }

  private static long lengthOf(Headers headers) {
    String declared = headers.first("content-length");
    try {
      return declared == null ? -1 : Long.parseLong(declared);
    } catch (NumberFormatException notANumber) {
      return -1;
    }
  }
}
