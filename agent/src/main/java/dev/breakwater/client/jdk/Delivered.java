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
      Answer.Response<HttpResponse<T>> answer, AppCall<T> app) {
    HttpResponse<T> real = answer instanceof Answer.Real<HttpResponse<T>> r ? r.response() : null;
    Head head =
        real != null
            ? new Head(
                real.statusCode(),
                JdkHeaders.with(real.headers(), answer.headers()),
                real.version())
            : new Head(
                ((Answer.Local<?>) answer).status(),
                JdkHeaders.of(Headers.of(answer.headers())),
                HttpClient.Version.HTTP_1_1);
    // A request with one of our keys is never redirected, so the app cannot come by it here.
    Optional<HttpResponse<T>> previous = real == null ? Optional.empty() : real.previousResponse();
    HttpRequest request = real != null && previous.isPresent() ? real.request() : app.request();
    Optional<SSLSession> session = real == null ? Optional.empty() : real.sslSession();
    try {
      BodySubscriber<T> subscriber = app.handler().apply(head);
      answer.publisher().subscribe(subscriber);
      return subscriber
          .getBody()
          .<HttpResponse<T>>thenApply(
              body ->
                  new Delivered<>(
                      head.statusCode,
                      head.headers,
                      head.version,
                      request,
                      previous,
                      session,
                      body))
          .toCompletableFuture();
    } catch (RuntimeException | Error fromTheHandler) {
      if (answer instanceof Answer.Real<?> live) {
        live.abort(fromTheHandler);
      }
      return CompletableFuture.failedFuture(fromTheHandler);
    }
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
