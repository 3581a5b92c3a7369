package dev.breakwater.client.vertx;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Intake;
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
final class VertxCall implements Intake {
  private final Guard guard;
  private final AppCall app;
  private final StandInConnection connection;
  private final StandInStream stream;
  private final HttpClientRequest request;
  private final String usualAuthority;

  private @Nullable VertxTransport transport;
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
      // Each attempt copies the options, and brings headers of its own.
      options.setHeaders(null);
    }
    usualAuthority = authority();
  }

  HttpClientRequest request() {
    return request;
  }

  @Override
  public boolean givesBuffersAway() {
    return true;
  }

  @Override
  public void guard(Request captured, HeldBytes held) {
    cancel =
        guard.start(
            captured,
            held,
            requireNonNull(transport),
            answer -> deliverLater(answer, captured.body()));
  }

  @Override
  public void passOn(Flow.Publisher<ByteBuffer> body) {
    sendOnce(real -> body.subscribe(new Upload(real)));
  }

  /** Ends everything, for a failure or because the app has reset its request. */
  @Override
  public void fail(Throwable cause) {
    if (!failed) {
      failed = true;
      cancel.run();
      stream.incoming.stop();
      stream.fireFailure(cause);
      stream.outgoing.breakOff(cause);
    }
  }

  private void capture() {
    if (failed) {
      return;
    }
    transport = new VertxTransport(app, request, virtualHost());
    Url url = app.origin().withTarget(request.getURI());
    Headers headers = new VertxHeaders(request.headers());
    stream.outgoing.subscribe(take(guard, request.getMethod().name(), url, headers));
    if ("100-continue".equalsIgnoreCase(headers.first("expect"))) {
      stream.fireContinue();
    }
  }

  private void deliverLater(Answer<HttpClientResponse> answer, byte[] body) {
    try {
      app.later(() -> deliver(answer, body));
    } catch (RejectedExecutionException vertxHasClosed) {
      if (answer instanceof Answer.Real<?> real) {
        real.abort(vertxHasClosed);
      }
    }
  }

  private void sendOnce(Consumer<HttpClientRequest> writer) {
    Exchange exchange = new Exchange(app);
    cancel = exchange::cancel;
    requireNonNull(transport)
        .sendOriginal(exchange, writer)
        .onSuccess(real -> deliver(real, real.headers(), exchange))
        .onFailure(this::fail);
  }

  private void deliver(Answer<HttpClientResponse> answer, byte[] body) {
    if (answer instanceof Answer.Real<HttpClientResponse> real) {
      MultiMap headers = real.response().headers();
      if (!real.headers().isEmpty()) {
        headers = VertxHeaders.of(new VertxHeaders(headers));
        real.headers().forEach(headers::set);
      }
      deliver(real.response(), headers, real.publisher());
    } else if (answer instanceof Answer.Local<HttpClientResponse> local) {
      String reason = HttpResponseStatus.valueOf(local.status()).reasonPhrase();
      MultiMap headers = VertxHeaders.of(Headers.of(local.headers()));
      play(HttpVersion.HTTP_1_1, local.status(), reason, headers, local.publisher());
    } else if (answer instanceof Answer.Failed<HttpClientResponse> lost) {
      fail(lost.failure());
    } else if (answer instanceof Answer.Unguarded && !failed) {
      sendOnce(requireNonNull(transport).writerOf(body));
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

  /** The name that the app has put in place of the host's, if any. */
  private @Nullable HostAndPort virtualHost() {
    String authority = authority();
    return authority.equals(usualAuthority) ? null : HostAndPort.parseAuthority(authority, -1);
  }

  private String authority() {
    String uri = request.absoluteURI();
    return uri.substring(uri.indexOf("://") + 3, uri.length() - request.getURI().length());
  }
}
