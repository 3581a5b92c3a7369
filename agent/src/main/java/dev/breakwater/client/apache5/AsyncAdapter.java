package dev.breakwater.client.apache5;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.Reentry;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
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
  private static final String PACKAGE = "org.apache.hc.client5.http.impl.async.";

  private final Guard guard;
  private final Method enterChain = hookedMethod();
  private final Class<?> multiplexingClient = type("InternalH2AsyncClient");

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
    AsyncExecChain.Scope scope = (AsyncExecChain.Scope) selfAndArguments[3];
    if (scope.originalRequest instanceof AsyncTransport.Outgoing attempt) {
      // Cancelling its future does not always reach a connection that came from the pool.
      if (!multiplexingClient.isInstance(client)) {
        // An endpoint that is discarded while it connects leaves its socket open for good.
        AttemptMark mark = attempt.mark;
        mark.onSending(() -> mark.onDisconnect(scope.execRuntime::discardEndpoint));
      }
      return null;
    }
    HttpHost target = scope.route.getTargetHost();
    if (!Translation.isGuarded(guard, target.getSchemeName(), target)) {
      return null;
    }
    HttpRequest request = (HttpRequest) selfAndArguments[1];
    AsyncEntityProducer body = (AsyncEntityProducer) selfAndArguments[2];
    Url url = Translation.url(target.getSchemeName(), target, request.getPath());
    Headers headers = Translation.headers(request, body);
    HeldBytes held = guard.bufferFor(url, body == null ? 0 : body.getContentLength());
    if (held == null || Intent.leftAlone(url.path(), headers)) {
      return null;
    }
    AsyncExecCallback app = (AsyncExecCallback) selfAndArguments[selfAndArguments.length - 1];
    AsyncTransport transport = new AsyncTransport(client, request, body, scope);
    AsyncCall.Unguarded unguarded = other -> enterChain(selfAndArguments, other);
    return () -> {
      new AsyncCall(guard, scope, body, app, unguarded)
          .start(request.getMethod(), url, headers, held, transport);
      return true;
    };
  }

  private void enterChain(Object[] selfAndArguments, @Nullable AsyncEntityProducer body)
      throws Exception {
    @Nullable Object[] arguments = Arrays.copyOfRange(selfAndArguments, 1, selfAndArguments.length);
    arguments[1] = body;
    try {
      Reentry.unhooked(() -> enterChain.invoke(selfAndArguments[0], arguments));
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause() instanceof Exception cause ? cause : wrapper;
    }
  }

  /** Its parameters differ between versions. */
  private static Method hookedMethod() throws ReflectiveOperationException {
    for (Method method : type("InternalAbstractHttpAsyncClient").getDeclaredMethods()) {
      Class<?>[] parameters = method.getParameterTypes();
      if (method.getName().equals("executeImmediate")
          && parameters[parameters.length - 1] == AsyncExecCallback.class) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new NoSuchMethodException("executeImmediate");
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName(PACKAGE + name, false, CloseableHttpAsyncClient.class.getClassLoader());
  }
}
