package dev.breakwater.client.vertx;

import dev.breakwater.client.Adapter;
import dev.breakwater.http.Url;
import io.vertx.core.http.HttpClosedException;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The connection that the app sees. Closing it, as Quarkus does to cancel a stream, ends this call
 * alone. For all else it stands for the connection that brought the answer, once there is one.
 */
final class StandInConnection extends StandIn {
  private final AppCall app;
  private final Consumer<Throwable> onClose;
  private final CompletableFuture<HttpConnection> real = new CompletableFuture<>();

  StandInConnection(AppCall app, Consumer<Throwable> onClose) {
    this.app = app;
    this.onClose = onClose;
  }

  void standFor(HttpConnection connection) {
    real.complete(connection);
  }

  HostAndPort authority() {
    String host = app.options().getHost();
    return HostAndPort.create(host == null ? app.origin().host() : host, app.origin().port());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Setting a handler has no outcome.
  @Nullable Object answer(Method method, Object[] arguments) {
    String name = method.getName();
    if (name.endsWith("Handler")) {
      real.thenAccept(connection -> forward(connection, method, arguments));
      return null;
    }
    return switch (name) {
      case "isSsl" -> app.origin().scheme().equals("https");
      case "authority" -> authority();
      case "newHttpRequestHeaders" -> HttpHeaders.headers();
      case "close" -> {
        app.later(() -> onClose.accept(new HttpClosedException("Connection was closed")));
        yield app.done(null);
      }
      default -> real.isDone() ? forward(real.join(), method, arguments) : unconnected(method);
    };
  }

  private @Nullable Object unconnected(Method method) {
    Url origin = app.origin();
    return switch (method.getName()) {
      case "remoteAddress" -> SocketAddress.inetSocketAddress(origin.port(), origin.host());
      case "getWindowSize" -> -1;
      case "shutdown" -> app.done(null);
      default -> null;
    };
  }

  private static @Nullable Object forward(HttpConnection to, Method method, Object[] arguments) {
    try {
      return method.invoke(to, arguments);
    } catch (InvocationTargetException thrown) {
      throw Adapter.rethrow(thrown.getTargetException());
    } catch (IllegalAccessException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }
}
