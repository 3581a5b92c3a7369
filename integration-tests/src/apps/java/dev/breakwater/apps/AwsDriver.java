package dev.breakwater.apps;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.ProtocolNegotiation;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;
import software.amazon.awssdk.http.async.SdkHttpContentPublisher;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;
import software.amazon.awssdk.utils.BinaryUtils;
import software.amazon.awssdk.utils.async.SimplePublisher;

/** Drives the AWS SDK's Netty client as the SDK does, over HTTP/1.1. */
public class AwsDriver implements Driver {
  static {
    QuietNetty.beforeItLoads();
  }

  /** A read timeout belongs to a client. */
  private final Map<Duration, SdkAsyncHttpClient> clients = new ConcurrentHashMap<>();

  public AwsDriver() {}

  /**
   * For tests in which a connection is refused. With more event loops, the client misses one such
   * refusal in some hundreds, with or without the agent, and waits for its pool until it times out.
   */
  public static class OneLoop extends AwsDriver {
    public OneLoop() {}

    @Override
    NettyNioAsyncHttpClient.Builder builder() {
      return super.builder().eventLoopGroupBuilder(SdkEventLoopGroup.builder().numberOfThreads(1));
    }
  }

  /** Over HTTP/2, as for Bedrock. */
  public static final class Http2 extends OneLoop {
    static {
      // The client logs a connection that breaks under a stream, which must not read as the JVM's
      // warning.
      System.setProperty("java.util.logging.SimpleFormatter.format", "%3$s %4$s %5$s%6$s%n");
    }

    public Http2() {}

    @Override
    NettyNioAsyncHttpClient.Builder builder() {
      return super.builder().protocol(Protocol.HTTP2).protocolNegotiation(ProtocolNegotiation.ALPN);
    }
  }

  NettyNioAsyncHttpClient.Builder builder() {
    return NettyNioAsyncHttpClient.builder();
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    var cancelled = new CompletableFuture<Void>();
    onCancel.accept(() -> cancelled.complete(null));
    var head =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(call.method()))
            .uri(URI.create(call.url()));
    call.headers().forEach(head::putHeader);
    var body = new Content(call);
    body.contentLength()
        .ifPresentOrElse(
            length -> head.putHeader("content-length", "" + length),
            () -> head.putHeader("transfer-encoding", "chunked"));
    var handler = new Handler(call.streamed());
    Duration timeout = call.timeout() == null ? Duration.ZERO : call.timeout();
    CompletableFuture<Void> exchange =
        clients
            .computeIfAbsent(timeout, limit -> builder().readTimeout(limit).build())
            .execute(
                AsyncExecuteRequest.builder()
                    .request(head.build())
                    .requestContentPublisher(body)
                    .responseHandler(handler)
                    .build());
    cancelled.thenRun(() -> exchange.cancel(true));
    return handler.response.get();
  }

  @Override
  public void shutDown() {
    clients.values().forEach(SdkAsyncHttpClient::close);
    clients.clear();
  }

  /** Can be subscribed to only once. */
  private static final class Content implements SdkHttpContentPublisher {
    private final SimplePublisher<ByteBuffer> pieces = new SimplePublisher<>();
    private final Call call;

    Content(Call call) {
      this.call = call;
      int size = call.bodyKind() == Call.BodyKind.BYTES ? Integer.MAX_VALUE : 8192;
      try (InputStream in = call.openBody()) {
        while (in.available() > 0) {
          pieces.send(ByteBuffer.wrap(in.readNBytes(size)));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      pieces.complete();
    }

    @Override
    public Optional<Long> contentLength() {
      boolean known = call.bodyKind() != Call.BodyKind.UNKNOWN_LENGTH;
      return known ? Optional.of((long) call.bytes().length) : Optional.empty();
    }

    @Override
    public void subscribe(Subscriber<? super ByteBuffer> subscriber) {
      pieces.subscribe(subscriber);
    }
  }

  /** Reads a stream piece by piece, as the puppet asks, and else all at once, as the SDK does. */
  private static final class Handler
      implements SdkAsyncHttpResponseHandler, Subscriber<ByteBuffer> {
    final CompletableFuture<Response> response = new CompletableFuture<>();
    private final CompletableFuture<Subscription> subscription = new CompletableFuture<>();
    private final BodyPipe pipe =
        new BodyPipe(
            () -> subscription.thenAccept(granted -> granted.request(1)),
            () -> subscription.thenAccept(Subscription::cancel));
    private final boolean streamed;
    private volatile Response arriving;

    Handler(boolean streamed) {
      this.streamed = streamed;
    }

    @Override
    public void onHeaders(SdkHttpResponse head) {
      arriving = new Response(head.statusCode(), head.headers(), pipe);
      if (streamed) {
        response.complete(arriving);
      }
    }

    @Override
    public void onStream(Publisher<ByteBuffer> body) {
      body.subscribe(this);
    }

    @Override
    public void onSubscribe(Subscription granted) {
      granted.request(streamed ? 1 : Long.MAX_VALUE);
      subscription.complete(granted);
    }

    @Override
    public void onNext(ByteBuffer piece) {
      pipe.write(BinaryUtils.copyBytesFrom(piece));
    }

    @Override
    public void onComplete() {
      pipe.end();
      response.complete(arriving);
    }

    @Override
    public void onError(Throwable failure) {
      response.completeExceptionally(failure);
      pipe.fail(failure);
    }
  }
}
