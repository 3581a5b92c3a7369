package dev.breakwater.client.reactor;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.http.Url;
import dev.breakwater.log.Log;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientConfig;

/**
 * Reactor Netty, under Spring's WebClient and RestClient and Azure's SDKs too.
 *
 * <p>A request exists only as a function that writes to an open connection. So the app gets the
 * client's own connection object over a {@link StandInChannel}, with no socket: what the app writes
 * there is captured, and the answer is read from there. Every terminal method starts from the
 * hooked {@code connect}, and none can tell the difference.
 */
public final class ReactorNettyAdapter implements Adapter {
  private final Guard guard;
  private final Internals internals = new Internals();
  private final IdleConnections idle = new IdleConnections();

  public ReactorNettyAdapter(Guard guard) throws ReflectiveOperationException {
    this.guard = guard;
  }

  @Override
  public boolean wants(Object client, @Nullable Object none) {
    if (!(client instanceof HttpClient.RequestSender)) {
      return false;
    }
    HttpClientConfig config = ((HttpClient) client).configuration();
    boolean uriComesLater = config.uri() == null && internals.isDeferred(config);
    return uriComesLater || guardedOrigin(config) != null;
  }

  @Override
  public Callable<?> prepare(String method, Object[] selfAndArguments) {
    return () -> internals.resolved((HttpClient) selfAndArguments[0]).flatMap(this::connect);
  }

  private Mono<Connection> connect(HttpClient client) {
    try {
      Url origin = guardedOrigin(client.configuration());
      if (origin != null) {
        var turn = idle.turnOf(client.configuration(), origin);
        return Mono.create(new ReactorCall(guard, internals, client, origin, turn)::start);
      }
    } catch (InvocationTargetException refusedUri) {
      // The client is about to tell the app so itself.
    } catch (ReflectiveOperationException | RuntimeException | LinkageError bug) {
      Log.fault(bug);
    }
    return internals.connect(client);
  }

  private @Nullable Url guardedOrigin(HttpClientConfig config) {
    Url origin = Origins.of(config);
    return origin != null && guard.guards(origin.host(), origin.port()) ? origin : null;
  }
}
