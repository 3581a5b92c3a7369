package dev.breakwater.client.jdk;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The JDK's {@code java.net.http} client, through its public API alone. */
public final class JdkAdapter implements Adapter {
  private final Guard guard;

  public JdkAdapter(Guard guard) {
    this.guard = guard;
  }

  @Override
  public boolean wants(Object client, @Nullable Object argument) {
    URI uri = argument instanceof HttpRequest request ? request.uri() : null;
    return uri != null && uri.getHost() != null && guard.guards(Url.hostOf(uri), Url.portOf(uri));
  }

  @Override
  @SuppressWarnings("unchecked") // The body's type is the app's business, and is only passed along.
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    HttpRequest request = (HttpRequest) selfAndArguments[1];
    var handler = (HttpResponse.BodyHandler<Object>) selfAndArguments[2];
    var pushHandler =
        selfAndArguments.length > 3
            ? (HttpResponse.PushPromiseHandler<Object>) selfAndArguments[3]
            : null;
    Url url = Url.of(request.uri());
    Headers headers = new JdkHeaders(request.headers());
    // The client keeps a WebSocket's Upgrade header to itself.
    if (handler == null
        || Intent.leftAlone(url.path(), headers)
        || headers.first("sec-websocket-key") != null) {
      return null;
    }
    long length = request.bodyPublisher().map(HttpRequest.BodyPublisher::contentLength).orElse(0L);
    HeldBytes held = guard.bufferFor(url, length);
    if (held == null) {
      return null;
    }
    AppCall<Object> app =
        new AppCall<>(
            new AtomicReference<>((HttpClient) selfAndArguments[0]), request, handler, pushHandler);
    JdkCall<Object> call = new JdkCall<>(guard, app, url, held, length);
    Callable<Future<?>> async = call::sendAsync;
    return method.equals("send") ? call::send : async;
  }
}
