package dev.breakwater.client.apache5;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.util.concurrent.Callable;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;

/**
 * The async client of Apache HttpClient 5.2 and later. It takes a call over where the client enters
 * its chain of steps: the request's head is known by then, and the client itself goes on looking
 * after the app's future, callback and consumer.
 */
public final class AsyncAdapter implements Adapter {
  private final Guard guard;
  private final ChainEntry chain = new ChainEntry();
  private final Class<?> multiplexingClient = ChainEntry.clientClass("InternalH2AsyncClient");

  public AsyncAdapter(Guard guard) throws ReflectiveOperationException {
    Attempts.requireKnownVersion();
    this.guard = guard;
  }

  /** With no authority, only the route can tell. */
  @Override
  public boolean wants(Object client, @Nullable Object argument) {
    if (!(argument instanceof HttpRequest request)) {
      return false;
    }
    URIAuthority authority = request.getAuthority();
    return authority == null || Translation.isGuarded(guard, request.getScheme(), authority);
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    CloseableHttpAsyncClient client = (CloseableHttpAsyncClient) selfAndArguments[0];
    AsyncEntityProducer body = (AsyncEntityProducer) selfAndArguments[2];
    AsyncExecChain.Scope scope = (AsyncExecChain.Scope) selfAndArguments[3];
    if (scope.originalRequest instanceof AsyncTransport.Outgoing attempt) {
      if (multiplexingClient.isInstance(client)) {
        return null;
      }
      return () -> {
        chain.enter(selfAndArguments, body, AttemptRuntime.takeOver(scope, attempt.mark));
        return true;
      };
    }
    HttpHost target = scope.route.getTargetHost();
    if (!Translation.isGuarded(guard, target.getSchemeName(), target)) {
      return null;
    }
    HttpRequest request = (HttpRequest) selfAndArguments[1];
    Url url = Translation.url(target.getSchemeName(), target, request.getPath());
    Headers headers = Translation.headers(request, body);
    HeldBytes held = guard.bufferFor(url, body == null ? 0 : body.getContentLength());
    if (held == null || Intent.leftAlone(url.path(), headers)) {
      return null;
    }
    AsyncExecCallback app = (AsyncExecCallback) selfAndArguments[selfAndArguments.length - 1];
    AsyncTransport transport = new AsyncTransport(client, request, body, scope);
    AsyncCall.Unguarded unguarded = other -> chain.enter(selfAndArguments, other, scope);
    return () -> {
      new AsyncCall(guard, scope, body, app, unguarded)
          .start(request.getMethod(), url, headers, held, transport);
      return true;
    };
  }
}
