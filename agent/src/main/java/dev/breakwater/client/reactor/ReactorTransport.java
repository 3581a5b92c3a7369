package dev.breakwater.client.reactor;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.HOST;
import static io.netty.handler.codec.http.HttpHeaderNames.TRANSFER_ENCODING;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.client.NettyFailures;
import dev.breakwater.http.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientRequest;
import reactor.netty.http.client.HttpClientResponse;
import reactor.util.context.ContextView;

/**
 * Sends one call's attempts through the app's client, whose callbacks see each of them.
 *
 * @param defaults the headers before the app's send function ran
 * @param headers the headers after it
 * @param responseTimeout the timeout after it
 */
record ReactorTransport(
    Internals internals,
    HttpClient client,
    IdleConnections.Turn turn,
    ContextView context,
    HttpHeaders defaults,
    HttpHeaders headers,
    @Nullable Duration responseTimeout)
    implements Transport<Connection> {

  /** Call it as the head arrives: a response that has ended no longer tells its channel. */
  Flow.Publisher<List<ByteBuffer>> bodyOf(Connection response) {
    Channel channel = response.channel();
    // The client releases each buffer as soon as it has been seen.
    return FlowAdapters.toFlowPublisher(
        response
            .inbound()
            .receive()
            .doOnComplete(() -> turn.end(channel))
            .map(bytes -> List.of(ByteBuffer.wrap(ByteBufUtil.getBytes(bytes)))));
  }

  /** Sends the app's request as it is. */
  Mono<Connection> sendOriginal(byte[] body) {
    return exchange(client, headers, publisherOf(body, headers), false);
  }

  /** Sends the app's request with a body that is still being written. */
  Mono<Connection> sendOriginal(Flow.Publisher<ByteBuffer> body) {
    Flux<ByteBuf> buffers = Flux.from(FlowAdapters.toPublisher(body)).map(Unpooled::wrappedBuffer);
    return exchange(client, headers, buffers, false);
  }

  @Override
  public void send(Attempt<Connection> attempt) {
    Mono<Connection> exchange =
        attempt.isRewritten() ? sendRewritten(attempt) : sendOriginal(attempt.request().body());
    Disposable pending = exchange.subscribe(response -> judge(attempt, response), attempt::failed);
    attempt.onAbort(pending::dispose);
  }

  @Override
  public Mishap classify(Throwable failure) {
    if (failure instanceof TimeoutException) {
      // A full pool is no news of the provider.
      boolean ofThePool = failure.getClass().getSimpleName().startsWith("Pool");
      return ofThePool ? Mishap.APP_FAULT : Mishap.APP_TIMEOUT;
    }
    return failure instanceof AbortedException ? Mishap.BROKEN : NettyFailures.classify(failure);
  }

  private void judge(Attempt<Connection> attempt, Connection response) {
    HttpClientResponse head = (HttpClientResponse) response;
    NettyHeaders received = new NettyHeaders(head.responseHeaders());
    bodyOf(response)
        .subscribe(attempt.push(head.status().code(), received, () -> attempt.answered(response)));
  }

  private Mono<Connection> sendRewritten(Attempt<Connection> attempt) {
    Request request = attempt.request();
    HttpHeaders rewritten =
        NettyHeaders.of(request.headers())
            .remove(TRANSFER_ENCODING)
            .setInt(CONTENT_LENGTH, request.body().length)
            .set(HOST, request.url().authority());
    HttpClient moved = (HttpClient) ((HttpClient.RequestSender) client).uri(request.url().full());
    boolean foreign = attempt.isForeign();
    HttpClient through = foreign ? internals.withoutFollowUps(moved) : moved;
    return exchange(through, rewritten, publisherOf(request.body(), rewritten), foreign);
  }

  private Mono<Connection> exchange(
      HttpClient through, HttpHeaders meant, @Nullable Publisher<ByteBuf> body, boolean foreign) {
    HttpClient.ResponseReceiver<?> sender =
        ((HttpClient.RequestSender) through)
            .send(
                (request, out) -> {
                  repeatChanges(request, meant);
                  if (foreign) {
                    out.withConnection(live -> live.addHandlerFirst(new ForeignHeaders(meant)));
                  }
                  return body == null ? Mono.empty() : out.send(body);
                });
    return internals.connect((HttpClient) sender).contextWrite(context);
  }

  /** Does what the send function did, and leaves the rest as the app's callbacks have set it. */
  private void repeatChanges(HttpClientRequest request, HttpHeaders meant) {
    HttpHeaders live = request.requestHeaders();
    for (var fields = defaults.iteratorCharSequence(); fields.hasNext(); ) {
      CharSequence name = fields.next().getKey();
      if (!meant.contains(name)) {
        live.remove(name);
      }
    }
    for (var fields = meant.iteratorCharSequence(); fields.hasNext(); ) {
      CharSequence name = fields.next().getKey();
      List<String> values = meant.getAll(name);
      if (!values.equals(defaults.getAll(name))) {
        live.set(name, values);
      }
    }
    if (!Objects.equals(responseTimeout, client.configuration().responseTimeout())) {
      request.responseTimeout(responseTimeout);
    }
  }

  /** The client gives a Mono a length, and sends anything else as the headers say. */
  private static @Nullable Publisher<ByteBuf> publisherOf(byte[] body, HttpHeaders headers) {
    if (body.length == 0) {
      return null;
    }
    Mono<ByteBuf> whole = Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body));
    return headers.contains(TRANSFER_ENCODING) ? whole.flux() : whole;
  }
}
