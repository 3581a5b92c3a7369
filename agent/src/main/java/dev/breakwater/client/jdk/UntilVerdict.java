package dev.breakwater.client.jdk;

import dev.breakwater.call.Attempt;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;

/**
 * Feeds the attempt, and lets the exchange complete at its verdict: one thread hand-over in all.
 */
final class UntilVerdict<T> implements HttpResponse.BodyHandler<T> {
  private final Attempt<?> attempt;
  private final Executor breakReporter;
  private final CompletableFuture<T> verdict = new CompletableFuture<>();
  private volatile boolean headArrived;

  UntilVerdict(Attempt<?> attempt, Executor breakReporter) {
    this.breakReporter = breakReporter;
    this.attempt = attempt;
  }

  @Override
  public HttpResponse.BodySubscriber<T> apply(HttpResponse.ResponseInfo head) {
    headArrived = true;
    JdkHeaders headers = new JdkHeaders(head.headers());
    return new Subscriber(attempt.push(head.statusCode(), headers, () -> verdict.complete(null)));
  }

  /**
   * After the head, the attempt cancels the body's subscription. If the exchange were cancelled as
   * well, Java 17 would count it as running for ever, and never free the client.
   */
  void abort(Future<?> exchange) {
    if (headArrived) {
      verdict.complete(null);
    } else {
      exchange.cancel(true);
    }
  }

  private final class Subscriber implements HttpResponse.BodySubscriber<T> {
    private final Flow.Subscriber<List<ByteBuffer>> body;

    Subscriber(Flow.Subscriber<List<ByteBuffer>> body) {
      this.body = body;
    }

    @Override
    public CompletionStage<T> getBody() {
      return verdict;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      body.onSubscribe(subscription);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      body.onNext(buffers);
    }

    @Override
    public void onError(Throwable failure) {
      breakReporter.execute(() -> body.onError(failure));
      verdict.complete(null);
    }

    @Override
    public void onComplete() {
      body.onComplete();
    }
  }
}
