package dev.breakwater.client.reactor;

import static io.netty.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Intake;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.Connection;
import reactor.netty.ConnectionObserver;
import reactor.netty.channel.ChannelOperations;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientRequest;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.http.client.HttpClientState;
import reactor.util.context.Context;

/**
 * One subscription to a request: capture it, run the call, deliver. All of it happens on the
 * stand-in's event loop, and however the app lets go, the stand-in closes and that ends the rest.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up with the app's subscriber.
final class ReactorCall implements ConnectionObserver, StandInChannel.Peer, Intake {
  private final Guard guard;
  private final Internals internals;
  private final HttpClient client;
  private final Url origin;
  private final IdleConnections.Turn turn;
  private final Function<Connection, Publisher<Void>> requestWriter;
  private final StandInChannel channel;
  private final RequestTap tap;

  private @Nullable MonoSink<Connection> app;
  private Context context = Context.empty();
  private @Nullable Connection standIn;
  private HttpHeaders defaults = EmptyHttpHeaders.INSTANCE;
  private @Nullable ReactorTransport transport;
  private @Nullable ResponseFeed feed;

  ReactorCall(
      Guard guard, Internals internals, HttpClient client, Url origin, IdleConnections.Turn turn)
      throws ReflectiveOperationException {
    this.guard = guard;
    this.internals = internals;
    this.client = client;
    this.origin = origin;
    this.turn = turn;
    // Redirects and challenges are for the attempts to follow up.
    this.requestWriter =
        internals.requestWriter(internals.withoutFollowUps(client).configuration());
    this.channel =
        new StandInChannel(InetSocketAddress.createUnresolved(origin.host(), origin.port()), this);
    this.tap = new RequestTap(channel, this::capture);
  }

  void start(MonoSink<Connection> subscriber) {
    app = subscriber;
    context = Context.of(subscriber.contextView());
    var operations = client.configuration().channelOperationsProvider();
    ChannelOperations.addReactiveBridge(channel, operations, this);
    turn.begin()
        .register(channel)
        .addListener(
            registered -> {
              if (!registered.isSuccess()) {
                subscriber.error(registered.cause());
              }
            });
    subscriber.onCancel(channel::close);
  }

  @Override
  public Context currentContext() {
    return context;
  }

  @Override
  public void onStateChange(Connection connection, State state) {
    if (state.equals(State.CONFIGURED)) {
      standIn = connection;
      onClose(tap::breakOff);
      Mono.defer(() -> Mono.fromDirect(requestWriter.apply(connection)))
          .subscribe(connection.disposeSubscriber());
    } else if (state.equals(HttpClientState.REQUEST_PREPARED)) {
      defaults = ((HttpClientRequest) connection).requestHeaders().copy();
    } else if (state.equals(HttpClientState.RESPONSE_RECEIVED)) {
      requireNonNull(app).success(connection);
    } else if (state.equals(State.DISCONNECTING)) {
      channel.close();
    }
  }

  @Override
  public void onUncaughtException(Connection connection, Throwable failure) {
    fail(failure);
  }

  @Override
  public void written(ChannelOutboundBuffer messages) throws IOException {
    tap.take(messages);
  }

  @Override
  public void readWanted() {
    if (feed != null) {
      feed.read();
    }
  }

  @Override
  public void guard(Request request, HeldBytes held) {
    onClose(
        guard.start(
            request,
            held,
            requireNonNull(transport),
            answer -> onLoop(() -> deliver(answer, request.body()))));
  }

  @Override
  public void passOn(Flow.Publisher<ByteBuffer> body) {
    sendOnce(requireNonNull(transport).sendOriginal(body));
  }

  @Override
  public void fail(Throwable failure) {
    requireNonNull(app).error(failure);
    channel.close();
  }

  private Flow.Subscriber<ByteBuffer> capture(HttpRequest head) {
    Duration timeout = internals.takeResponseTimeout(requireNonNull(standIn)).orElse(null);
    transport =
        new ReactorTransport(internals, client, turn, context, defaults, head.headers(), timeout);
    Headers headers = new NettyHeaders(head.headers());
    return take(guard, head.method().name(), origin.withTarget(head.uri()), headers);
  }

  private void sendOnce(Mono<Connection> exchange) {
    Disposable pending =
        exchange.subscribe(
            real -> {
              var body = requireNonNull(transport).bodyOf(real);
              onLoop(() -> deliver(real, body));
            },
            failure -> onLoop(() -> fail(failure)));
    onClose(pending::dispose);
  }

  private void deliver(Answer<Connection> answer, byte[] body) {
    if (answer instanceof Answer.Real<Connection> real) {
      real.headers().forEach(((HttpClientResponse) real.response()).responseHeaders()::set);
      deliver(real.response(), real.publisher());
    } else if (answer instanceof Answer.Local<Connection> local) {
      HttpHeaders headers = NettyHeaders.of(Headers.of(local.headers()));
      play(HttpResponseStatus.valueOf(local.status()), headers, local.publisher(), Mono.empty());
    } else if (answer instanceof Answer.Failed<Connection> failed) {
      fail(failed.failure());
    } else if (answer instanceof Answer.Unguarded && channel.isOpen()) {
      sendOnce(requireNonNull(transport).sendOriginal(body));
    } else {
      channel.close();
    }
  }

  private void deliver(Connection real, Flow.Publisher<List<ByteBuffer>> body) {
    HttpClientResponse head = (HttpClientResponse) real;
    if (head.redirectedFrom().length > 0) {
      internals.copyRedirects(real, requireNonNull(standIn));
    }
    channel.takeAddresses(real.channel().localAddress(), real.channel().remoteAddress());
    play(head.status(), head.responseHeaders(), body, head.trailerHeaders());
  }

  private void play(
      HttpResponseStatus status,
      HttpHeaders headers,
      Flow.Publisher<List<ByteBuffer>> body,
      Mono<HttpHeaders> trailers) {
    feed = new ResponseFeed(channel, this::onLoop, trailers);
    body.subscribe(feed);
    if (channel.isOpen()) {
      channel.pipeline().fireChannelRead(new DefaultHttpResponse(HTTP_1_1, status, headers));
    }
  }

  private void onClose(Runnable action) {
    channel.closeFuture().addListener(closed -> action.run());
  }

  private void onLoop(Runnable task) {
    try {
      channel.eventLoop().execute(task);
    } catch (RejectedExecutionException shutDown) {
      requireNonNull(app).error(shutDown);
    }
  }
}
