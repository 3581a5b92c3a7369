package dev.breakwater.client.jdk;

import static java.util.Objects.requireNonNull;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the app passed to {@code send} or {@code sendAsync}. */
record AppCall<T>(
    AtomicReference<@Nullable HttpClient> heldClient,
    HttpRequest request,
    HttpResponse.BodyHandler<T> handler,
    HttpResponse.@Nullable PushPromiseHandler<T> pushHandler) {

  HttpClient client() {
    return requireNonNull(heldClient.get());
  }

  /**
   * With a connect timeout, an idle connection holds on to its first exchange, and so to this call.
   * A client that can be reached from its own pool is never collected, and never stops its thread.
   */
  void releaseClient() {
    heldClient.set(null);
  }
}
