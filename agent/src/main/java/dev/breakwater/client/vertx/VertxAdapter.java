package dev.breakwater.client.vertx;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.http.Url;
import io.vertx.core.AsyncResult;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Vert.x 4 and 5, under its web client and Quarkus too.
 *
 * <p>The client connects before the app writes. So the app gets the client's own request object at
 * once, over a {@link StandInStream} with no connection: what the app writes there is captured, and
 * the answer is read from there. Redirects are followed above it, and each is a call of its own.
 */
public final class VertxAdapter implements Adapter {
  private final Guard guard;
  private final Internals internals = new Internals();

  public VertxAdapter(Guard guard) throws ReflectiveOperationException {
    this.guard = guard;
    StandInStream.checkKnown(internals.streamType);
  }

  @Override
  public boolean wants(Object client, @Nullable Object argument)
      throws ReflectiveOperationException {
    Url origin =
        argument instanceof RequestOptions asked ? internals.originOf(client, asked) : null;
    return origin != null && guard.guards(origin.host(), origin.port());
  }

  @Override
  @SuppressWarnings("unchecked") // It is the hooked method's own parameter.
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments)
      throws ReflectiveOperationException {
    Object client = selfAndArguments[0];
    RequestOptions options = new RequestOptions((RequestOptions) selfAndArguments[1]);
    if (!isPlainExchange(options)) {
      return null;
    }
    Url origin = requireNonNull(internals.originOf(client, options));
    AppCall app = new AppCall(internals, client, internals.contextOf(client), options, origin);
    HttpClientRequest request = new VertxCall(guard, app).request();
    var callback =
        selfAndArguments.length > 2
            ? (Handler<AsyncResult<HttpClientRequest>>) selfAndArguments[2]
            : null;
    Promise<HttpClientRequest> promise = app.promise();
    return () -> {
      if (callback != null) {
        promise.future().onComplete(callback);
      }
      app.later(() -> promise.complete(request));
      return promise.future();
    };
  }

  /** Tunnels and upgrades need the real connection, and the client refuses the rest itself. */
  private static boolean isPlainExchange(RequestOptions options) {
    String uri = options.getURI();
    return options.getMethod() != null
        && !options.getMethod().equals(HttpMethod.CONNECT)
        && uri != null
        && (uri.isEmpty() || uri.startsWith("/"))
        && (options.getHeaders() == null || !options.getHeaders().contains("upgrade"));
  }
}
