package dev.breakwater.client.jdk;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Attempt;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a response to its attempt, and completes the exchange at the verdict.
 *
 * <p>A good response goes on before that, on the client's own thread: on a small machine the
 * exchange of {@code sendAsync} completes on a thread that is started for the purpose, and is slow
 * at everything. A bad one waits, because tracing agents restore the app's context only there, and
 * a retry needs it.
 */
final class AttemptHandler<T> implements HttpResponse.BodyHandler<T> {
  private final Attempt<Reply<T>> attempt;
  private final Executor reporter;
  private final CompletableFuture<Optional<HttpResponse<T>>> response = new CompletableFuture<>();
  private final CompletableFuture<T> verdict = new CompletableFuture<>();
  private volatile @Nullable Reply<T> reply;

  /** The attempt hears of its verdict, and of a break in the body, through the reporter. */
  AttemptHandler(Attempt<Reply<T>> attempt, Executor reporter) {
    this.attempt = attempt;
    this.reporter = reporter;
  }

  @Override
  public HttpResponse.BodySubscriber<T> apply(HttpResponse.ResponseInfo head) {
    reply = new Reply<>(head, response);
    JdkHeaders headers = new JdkHeaders(head.headers());
    return trusted(new Subscriber(attempt.push(head.statusCode(), headers, this::onVerdict)));
  }

  void exchangeSucceeded(HttpResponse<T> real) {
    answer();
    response.complete(Optional.of(real));
  }

  void exchangeFailed(Throwable cause) {
    attempt.failed(cause);
    response.complete(Optional.empty());
  }

  /**
   * After the head, the attempt cancels the body's subscription. If the exchange were cancelled as
   * well, Java 17 would count it as running for ever, and never free the client.
   */
  void abort(Future<?> exchange) {
    if (reply != null) {
      verdict.complete(null);
    } else {
      exchange.cancel(true);
    }
  }

  private void onVerdict() {
    if (attempt.isGood()) {
      reporter.execute(this::answer);
    }
    verdict.complete(null);
  }

  private void answer() {
    attempt.answered(requireNonNull(reply));
  }

  /**
   * The client wakes one more thread for any subscriber that is not one of its own. Its own can be
   * used only as long as it gives out its real future, to be completed ahead of the body's end.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The exchange reports the outcome.
  private HttpResponse.BodySubscriber<T> trusted(Subscriber ours) {
    HttpResponse.BodySubscriber<T> own = BodySubscribers.fromSubscriber(ours, ended -> null);
    CompletableFuture<T> body = own.getBody().toCompletableFuture();
    verdict.thenAccept(body::complete);
    return body == own.getBody() ? own : ours;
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
      reporter.execute(() -> body.onError(failure));
      verdict.complete(null);
    }

    @Override
    public void onComplete() {
      body.onComplete();
    }
  }
}
