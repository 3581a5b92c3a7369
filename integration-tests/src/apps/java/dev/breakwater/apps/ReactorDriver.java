package dev.breakwater.apps;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.timeout.ReadTimeoutException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientRequest;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.resources.ConnectionProvider;
import reactor.util.context.Context;

/**
 * Drives Reactor Netty: {@code response} for streamed answers, {@code responseSingle} for others.
 */
public class ReactorDriver implements Driver {
  static {
    QuietNetty.beforeItLoads();
  }

  private static final String CALLER = "caller";

  private final ConnectionProvider pool = ConnectionProvider.create("app", 100);
  private final HttpClient plain = HttpClient.create(pool).doOnRequest((sent, live) -> sign(sent));

  public ReactorDriver() {}

  final HttpClient client(Call call) {
    boolean secure = call.url().startsWith("https");
    return secure ? plain.protocol(HttpProtocol.H2, HttpProtocol.HTTP11) : plain;
  }

  /** Emits the head once, as a response whose body is still to be read. */
  Mono<Response> exchange(Call call) {
    var request =
        client(call)
            .request(HttpMethod.valueOf(call.method()))
            .uri(call.url())
            .send(
                (head, out) -> {
                  call.headers().forEach(head::header);
                  head.responseTimeout(call.timeout());
                  if (call.bodyKind() == Call.BodyKind.ONE_SHOT) {
                    head.header("content-length", String.valueOf(call.bytes().length));
                  }
                  return call.body().isEmpty() ? Mono.empty() : out.send(body(call));
                });
    if (!call.streamed()) {
      return request.responseSingle(
          (head, body) ->
              body.asByteArray()
                  .defaultIfEmpty(new byte[0])
                  .map(bytes -> response(head, new ByteArrayInputStream(bytes))));
    }
    return Mono.create(
        sink -> {
          var reader = new Reader(sink::error, Context.of(sink.contextView()));
          sink.onCancel(reader);
          request
              .response(
                  (head, body) -> {
                    sink.success(response(head, reader.pipe));
                    return body.asByteArray();
                  })
              .subscribe(reader);
        });
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    var cancelled = new CompletableFuture<Void>();
    onCancel.accept(() -> cancelled.complete(null));
    CompletableFuture<Response> head =
        exchange(call)
            .onErrorMap(ReactorDriver::asIoFailure)
            .contextWrite(Context.of(CALLER, true))
            .toFuture();
    cancelled.thenRun(() -> head.cancel(true));
    Response response = head.get();
    if (response.body() instanceof BodyPipe pipe) {
      cancelled.thenRun(pipe::close);
    }
    return response;
  }

  @Override
  public void shutDown() {
    pool.disposeLater().block();
  }

  static InputStream pipe(Flux<byte[]> body) {
    var reader = new Reader(failure -> {}, Context.empty());
    body.subscribe(reader);
    return reader.pipe;
  }

  /** Can be subscribed to only once. */
  static Flux<byte[]> pieces(Call call) {
    InputStream once = call.openBody();
    return Flux.generate(
        sink -> {
          try {
            byte[] piece = once.readNBytes(8192);
            if (piece.length == 0) {
              sink.complete();
            } else {
              sink.next(piece);
            }
          } catch (IOException e) {
            sink.error(e);
          }
        });
  }

  /** Frameworks wrap the client's failures, and two of those are unchecked. */
  static Throwable asIoFailure(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException
          || cause instanceof ReadTimeoutException
          || cause instanceof AbortedException) {
        return new IOException(failure);
      }
    }
    return failure;
  }

  /** A secret that is added below the hook, for which the suite looks at the spare. */
  private static void sign(HttpClientRequest request) {
    request.header("x-signature", "planted");
  }

  private static Publisher<ByteBuf> body(Call call) {
    return call.bodyKind() == Call.BodyKind.BYTES
        ? Mono.just(Unpooled.wrappedBuffer(call.bytes()))
        : pieces(call).map(Unpooled::wrappedBuffer);
  }

  private static Response response(HttpClientResponse head, InputStream body) {
    if (!head.currentContextView().hasKey(CALLER)) {
      throw new IllegalStateException("The caller's context is lost");
    }
    Map<String, List<String>> headers = new HashMap<>();
    head.responseHeaders().names().forEach(n -> headers.put(n, head.responseHeaders().getAll(n)));
    return new Response(head.status().code(), headers, body);
  }

  /** Asks for one piece at a time, as the puppet reads. */
  private static final class Reader extends BaseSubscriber<byte[]> {
    final BodyPipe pipe = new BodyPipe(() -> request(1), this::cancel);
    private final Consumer<Throwable> onFailure;
    private final Context context;

    Reader(Consumer<Throwable> onFailure, Context context) {
      this.onFailure = onFailure;
      this.context = context;
    }

    @Override
    public Context currentContext() {
      return context;
    }

    @Override
    protected void hookOnSubscribe(Subscription subscription) {
      request(1);
    }

    @Override
    protected void hookOnNext(byte[] piece) {
      pipe.write(piece);
    }

    @Override
    protected void hookOnComplete() {
      pipe.end();
    }

    @Override
    protected void hookOnError(Throwable failure) {
      onFailure.accept(failure);
      pipe.fail(asIoFailure(failure));
    }
  }
}
