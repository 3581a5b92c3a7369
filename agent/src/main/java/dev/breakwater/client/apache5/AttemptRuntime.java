package dev.breakwater.client.apache5;

import dev.breakwater.client.AttemptMark;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.async.AsyncExecRuntime;
import org.apache.hc.client5.http.impl.Operations;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.concurrent.ComplexCancellable;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.jspecify.annotations.Nullable;

/**
 * Follows an attempt through the pooling async client, so as to end it at any step. The client's
 * own cancel will not do. It often misses, and the request is then sent all the same. And if it
 * meets a connection that is being made, the pool forgets that, and its socket stays open for good.
 *
 * <p>So an attempt that waits for the pool leaves the queue, one that connects may finish but sends
 * nothing, and one that is under way loses its connection. This is a proxy because the interface
 * grows between versions.
 */
final class AttemptRuntime implements InvocationHandler {
  private final AsyncExecRuntime runtime;
  private volatile Cancellable lease = Operations.nonCancellable();
  private volatile boolean exchanging;
  private volatile boolean ended;

  private AttemptRuntime(AsyncExecRuntime runtime) {
    this.runtime = runtime;
  }

  /** The same scope, but ended by the mark's {@code disconnect} and not by the attempt's future. */
  static AsyncExecChain.Scope takeOver(AsyncExecChain.Scope scope, AttemptMark mark) {
    AttemptRuntime handler = new AttemptRuntime(scope.execRuntime);
    mark.onDisconnect(handler::end);
    Class<?>[] types = {AsyncExecRuntime.class};
    return new AsyncExecChain.Scope(
        scope.exchangeId,
        scope.route,
        scope.originalRequest,
        new ComplexCancellable(),
        scope.clientContext,
        (AsyncExecRuntime) Proxy.newProxyInstance(types[0].getClassLoader(), types, handler),
        scope.scheduler,
        scope.execCount);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
      case "acquireEndpoint" -> {
        exchanging = false;
        lease = (Cancellable) forward(method, arguments);
      }
      case "execute" -> {
        if (ended) {
          ((AsyncClientExchangeHandler) arguments[1]).failed(Attempts.cancellation());
        } else {
          forward(method, arguments);
          exchanging = true;
        }
      }
      default -> {
        return forward(method, arguments);
      }
    }
    if (ended) {
      end();
    }
    return Operations.nonCancellable();
  }

  private Object forward(Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(runtime, arguments);
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getTargetException();
    }
  }

  /** After a challenge or its own retry, the client may be connecting once more. */
  private void end() {
    ended = true;
    lease.cancel();
    if (exchanging && runtime.isEndpointConnected()) {
      runtime.discardEndpoint();
    }
  }
}
