package dev.breakwater.client.aws;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Relay;
import dev.breakwater.call.Transport;
import dev.breakwater.client.NettyFailures;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Request;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Subscriber;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;
import software.amazon.awssdk.http.async.SdkHttpContentPublisher;

/** Sends one call's attempts through the app's client. The app's handler sees none of them. */
record AwsTransport(SdkAsyncHttpClient client, AsyncExecuteRequest app)
    implements Transport<SdkHttpResponse> {

  static Flow.Publisher<ByteBuffer> publisherOf(byte[] body) {
    return Relay.of(body.length == 0 ? List.of() : List.of(ByteBuffer.wrap(body)));
  }

  /** Sends the app's request unguarded, with this in place of its body. */
  CompletableFuture<Void> sendOnce(Flow.Publisher<ByteBuffer> body) {
    return execute(app.request(), body, app.responseHandler());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The attempt is told the outcome.
  public void send(Attempt<SdkHttpResponse> attempt) {
    Request request = attempt.request();
    // The app's own request object keeps a signature valid.
    SdkHttpRequest head = attempt.isRewritten() ? rewritten(request) : app.request();
    AttemptHandler handler = new AttemptHandler(attempt);
    CompletableFuture<Void> exchange = execute(head, publisherOf(request.body()), handler);
    attempt.onAbort(() -> exchange.cancel(true));
    exchange.exceptionally(
        failure -> {
          handler.onError(failure);
          return null;
        });
  }

  @Override
  public Mishap classify(Throwable failure) {
    return NettyFailures.classify(failure);
  }

  private SdkHttpRequest rewritten(Request request) {
    SdkHttpRequest.Builder head =
        SdkHttpRequest.builder()
            .method(app.request().method())
            .uri(URI.create(request.url().full()));
    request.headers().forEach(head::appendHeader);
    return head.putHeader("content-length", String.valueOf(request.body().length)).build();
  }

  private CompletableFuture<Void> execute(
      SdkHttpRequest head, Flow.Publisher<ByteBuffer> body, SdkAsyncHttpResponseHandler handler) {
    Optional<Long> length = head.firstMatchingHeader("content-length").map(Long::valueOf);
    AsyncExecuteRequest request =
        AsyncExecuteRequest.builder()
            .request(head)
            .requestContentPublisher(new Content(body, length))
            .responseHandler(handler)
            .metricCollector(app.metricCollector().orElse(null))
            .httpExecutionAttributes(app.httpExecutionAttributes())
            .build();
    return Reentry.unhooked(() -> client.execute(request));
  }

  private record Content(Flow.Publisher<ByteBuffer> bytes, Optional<Long> contentLength)
      implements SdkHttpContentPublisher {
    @Override
    public void subscribe(Subscriber<? super ByteBuffer> subscriber) {
      FlowAdapters.toPublisher(bytes).subscribe(subscriber);
    }
  }
}
