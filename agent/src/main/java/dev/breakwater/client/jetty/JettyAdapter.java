package dev.breakwater.client.jetty;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.Reentry;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Url;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * Jetty's client, version 12. The app's request is never sent, as it could be sent only once; so
 * its {@code abort} is hooked as well, which would otherwise find nothing to end.
 */
public final class JettyAdapter implements Adapter {
  private final Guard guard;
  private final Internals internals = new Internals();

  public JettyAdapter(Guard guard) throws ReflectiveOperationException {
    this.guard = guard;
  }

  /** Subclasses are the agent's own attempts, or WebSocket upgrades. */
  @Override
  public boolean wants(Object self, @Nullable Object argument) {
    HttpRequest request = (HttpRequest) self;
    if (request.getClass() != HttpRequest.class) {
      return false;
    }
    return argument instanceof Throwable
        ? JettyCall.of(request) != null
        : guard.guards(Url.bare(request.getHost()), request.getPort());
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments)
      throws ReflectiveOperationException {
    HttpRequest request = (HttpRequest) selfAndArguments[0];
    if (selfAndArguments[1] instanceof Throwable cause) {
      JettyCall call = JettyCall.of(request);
      if (call == null) {
        return null;
      }
      Callable<Future<?>> aborting = () -> abort(request, call, cause);
      return aborting;
    }
    URI uri = request.getURI();
    // A redirect from another host, whose listeners are those of its conversation.
    boolean followsAnother = !request.getConversation().getExchanges().isEmpty();
    if (uri == null || uri.getHost() == null || followsAnother || request.getAbortCause() != null) {
      return null;
    }
    Url url = Url.of(uri);
    Request.Content body = request.getBody();
    HeldBytes held = guard.bufferFor(url, body == null ? 0 : body.getLength());
    if (held == null || Intent.leftAlone(url.path(), Translation.headersOf(request))) {
      return null;
    }
    Response.CompleteListener listener = (Response.CompleteListener) selfAndArguments[1];
    JettyCall call = new JettyCall(guard, internals.partsOf(request), listener, url, held);
    return () -> {
      call.start();
      return true;
    };
  }

  private static CompletableFuture<Boolean> abort(
      HttpRequest request, JettyCall call, Throwable cause) {
    var nothingToEnd = Reentry.unhooked(() -> request.abort(cause));
    return call.abort(cause) ? CompletableFuture.completedFuture(true) : nothingToEnd;
  }
}
