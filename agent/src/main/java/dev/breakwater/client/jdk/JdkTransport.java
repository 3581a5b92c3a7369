package dev.breakwater.client.jdk;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Request;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends one call's attempts through the JDK's client. The app's body handler sees none of them. */
final class JdkTransport<T> implements Transport<Reply<T>> {
  /** The client reports these as plain I/O failures, though no connection has broken. */
  private static final Set<String> OWN_COMPLAINTS =
      Set.of("closed", "selector manager closed", "shutdownNow", "No credentials provided");

  private final AppCall<T> app;
  private final long declaredLength;
  private final boolean blocking;
  private final long startedAt = System.nanoTime();

  JdkTransport(AppCall<T> app, long declaredLength, boolean blocking) {
    this.app = app;
    this.declaredLength = declaredLength;
    this.blocking = blocking;
  }

  boolean isBlocking() {
    return blocking;
  }

  static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  /** The app's request with another body, and with what is left of its timeout. */
  HttpRequest appRequestWith(HttpRequest.BodyPublisher body) {
    HttpRequest original = app.request();
    return new Outgoing(original, original.uri(), null, body, timeLeft());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The attempt is told the outcome.
  public void send(Attempt<Reply<T>> attempt) {
    HttpRequest request = outgoing(attempt);
    HttpClient client = attempt.isForeign() ? ForeignClients.twinOf(app.client()) : app.client();
    // Only an interrupt can abort send, and that is the app's to use.
    if (blocking && attempt.timeLimit() == 0) {
      sendBlocking(client, request, attempt);
      return;
    }
    AttemptHandler<T> handler = new AttemptHandler<>(attempt, Runnable::run);
    CompletableFuture<HttpResponse<T>> exchange =
        Reentry.unhooked(() -> client.sendAsync(request, handler, app.pushHandler()));
    attempt.onAbort(() -> handler.abort(exchange));
    exchange.whenComplete(
        (response, failure) -> {
          if (failure == null) {
            handler.exchangeSucceeded(response);
          } else {
            handler.exchangeFailed(unwrap(failure));
          }
        });
  }

  /**
   * On an interrupt the client breaks the body before {@code send} throws, and that looks like a
   * reset by the provider. So nothing is reported until {@code send} has had its say.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The attempt is told the outcome.
  private void sendBlocking(HttpClient client, HttpRequest request, Attempt<Reply<T>> attempt) {
    CompletableFuture<Boolean> sendEnded = new CompletableFuture<>();
    AttemptHandler<T> handler = new AttemptHandler<>(attempt, sendEnded::thenRun);
    try {
      handler.exchangeSucceeded(Reentry.unhooked(() -> client.send(request, handler)));
    } catch (Exception | Error failure) {
      handler.exchangeFailed(failure);
    }
    sendEnded.complete(true);
  }

  @Override
  public Mishap classify(Throwable failure) {
    if (Mishap.causedBy(failure, HttpConnectTimeoutException.class)) {
      return Mishap.NOT_SENT;
    }
    if (Mishap.causedBy(failure, HttpTimeoutException.class)) {
      return Mishap.APP_TIMEOUT;
    }
    String message = String.valueOf(failure.getMessage());
    boolean ownComplaint = OWN_COMPLAINTS.contains(message) || message.contains("uthenticat");
    return ownComplaint ? Mishap.APP_FAULT : Mishap.of(failure);
  }

  /** The client would start the request's timeout afresh for each attempt. */
  @Override
  public long timeout() {
    Duration whole = app.request().timeout().orElse(null);
    long elapsed = System.nanoTime() - startedAt;
    return whole == null ? 0 : Math.max(1, TimeUnit.NANOSECONDS.convert(whole) - elapsed);
  }

  @Override
  public IOException timeoutException(String message) {
    return new HttpTimeoutException(message);
  }

  private @Nullable Duration timeLeft() {
    long left = timeout();
    return left == 0 ? null : Duration.ofNanos(left);
  }

  private HttpRequest outgoing(Attempt<?> attempt) {
    Request request = attempt.request();
    if (!attempt.isRewritten()) {
      return appRequestWith(Outgoing.publisherOf(request.body(), declaredLength));
    }
    return new Outgoing(
        app.request(),
        URI.create(request.url().full()),
        JdkHeaders.of(request.headers()),
        Outgoing.publisherOf(request.body(), request.body().length),
        timeLeft());
  }
}
