package dev.breakwater.client.vertx;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Implements an interface by the names of its methods, as their types differ between versions. */
abstract class StandIn implements InvocationHandler {
  private static final Object[] NONE = {};

  /**
   * Returns a future for what takes time. Null from a fluent method stands for the object itself.
   */
  abstract @Nullable Object answer(Method method, Object[] arguments) throws Throwable;

  final Object as(Class<?> type) {
    return Proxy.newProxyInstance(StandIn.class.getClassLoader(), new Class<?>[] {type}, this);
  }

  @Override
  @SuppressWarnings("unchecked") // A callback takes the result of the method's future.
  public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
      throws Throwable {
    Object[] arguments = given == null ? NONE : given;
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals")
          ? (Object) (proxy == arguments[0])
          : method.invoke(this);
    }
    Object result = answer(method, arguments);
    // Vert.x 4 takes a callback where 5 returns the future.
    if (result instanceof Future<?> future
        && arguments.length > 0
        && arguments[arguments.length - 1] instanceof Handler<?> callback) {
      ((Future<Object>) future).onComplete((Handler<AsyncResult<Object>>) callback);
    }
    Class<?> returned = method.getReturnType();
    return result == null && returned != Object.class && returned.isInstance(proxy)
        ? proxy
        : result;
  }
}
