package dev.breakwater.client.jdk;

import dev.breakwater.call.Answer;
import dev.breakwater.http.Headers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLSession;

/** The response that the app gets, with the body that its own handler made. */
record Delivered<T>(
    int statusCode,
    HttpHeaders headers,
    HttpClient.Version version,
    HttpRequest request,
    Optional<HttpResponse<T>> previousResponse,
    Optional<SSLSession> sslSession,
    T body)
    implements HttpResponse<T> {

  private record Head(int statusCode, HttpHeaders headers, HttpClient.Version version)
      implements HttpResponse.ResponseInfo {}

  /** Runs the app's handler on the answer. Some handlers complete at once, others at the end. */
  static <T> CompletableFuture<HttpResponse<T>> of(
      Answer.Response<Reply<T>> answer, AppCall<T> app, boolean blocking) {
    Head head = headOf(answer);
    CompletableFuture<T> body;
    try {
      BodySubscriber<T> subscriber = app.handler().apply(head);
      answer.publisher().subscribe(subscriber);
      body = subscriber.getBody().toCompletableFuture();
    } catch (RuntimeException | Error fromTheHandler) {
      if (answer instanceof Answer.Real<?> live) {
        live.abort(fromTheHandler);
      }
      body = CompletableFuture.failedFuture(fromTheHandler);
    }
    if (!(answer instanceof Answer.Real<Reply<T>> real)) {
      return body.thenApply(value -> of(head, Optional.empty(), app.request(), value));
    }
    CompletableFuture<Optional<HttpResponse<T>>> own = real.response().response();
    // The app's stages may block, so the client never runs them on the executor that reads bodies.
    boolean endsOnThatExecutor = own.isDone() || !body.isDone();
    CompletableFuture<HttpResponse<T>> delivered =
        own.thenCombine(body, (response, value) -> of(head, response, app.request(), value));
    return blocking || !endsOnThatExecutor
        ? delivered
        : delivered.whenCompleteAsync((response, failure) -> {});
  }

  private static <T> Head headOf(Answer.Response<Reply<T>> answer) {
    if (answer instanceof Answer.Real<Reply<T>> real) {
      HttpResponse.ResponseInfo head = real.response().head();
      return new Head(
          head.statusCode(), JdkHeaders.with(head.headers(), answer.headers()), head.version());
    }
    return new Head(
        ((Answer.Local<?>) answer).status(),
        JdkHeaders.of(Headers.of(answer.headers())),
        HttpClient.Version.HTTP_1_1);
  }

  private static <T> HttpResponse<T> of(
      Head head, Optional<HttpResponse<T>> real, HttpRequest appRequest, T body) {
    // A request with one of our keys is never redirected, so the app cannot come by it here.
    Optional<HttpResponse<T>> previous = real.flatMap(HttpResponse::previousResponse);
    HttpRequest request = previous.isPresent() ? real.orElseThrow().request() : appRequest;
    Optional<SSLSession> session = real.flatMap(HttpResponse::sslSession);
    return new Delivered<>(
        head.statusCode, head.headers, head.version, request, previous, session, body);
  }

  @Override
  public URI uri() {
    return request.uri();
  }

  @Override
  public String toString() {
    return "(" + request.method() + " " + uri() + ") " + statusCode;
  }
}
