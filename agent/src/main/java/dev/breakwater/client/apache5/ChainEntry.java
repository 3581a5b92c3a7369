package dev.breakwater.client.apache5;

import dev.breakwater.client.Reentry;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.jspecify.annotations.Nullable;

/** The async client's hooked method, which is not public, and whose parameters vary by version. */
final class ChainEntry {
  private final Method method;

  ChainEntry() throws ReflectiveOperationException {
    method =
        Arrays.stream(clientClass("InternalAbstractHttpAsyncClient").getDeclaredMethods())
            .filter(ChainEntry::isEntry)
            .findAny()
            .orElseThrow(() -> new NoSuchMethodException("executeImmediate"));
    method.setAccessible(true);
  }

  static Class<?> clientClass(String simpleName) throws ClassNotFoundException {
    Class<?> neighbour = CloseableHttpAsyncClient.class;
    return Class.forName(
        neighbour.getPackageName() + "." + simpleName, false, neighbour.getClassLoader());
  }

  /** Goes on with a hooked call, but with this body and scope. */
  void enter(
      Object[] selfAndArguments, @Nullable AsyncEntityProducer body, AsyncExecChain.Scope scope)
      throws Exception {
    @Nullable Object[] arguments = Arrays.copyOfRange(selfAndArguments, 1, selfAndArguments.length);
    arguments[1] = body;
    arguments[2] = scope;
    try {
      Reentry.unhooked(() -> method.invoke(selfAndArguments[0], arguments));
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause() instanceof Exception cause ? cause : wrapper;
    }
  }

  private static boolean isEntry(Method method) {
    Class<?>[] parameters = method.getParameterTypes();
    return method.getName().equals("executeImmediate")
        && parameters[parameters.length - 1] == AsyncExecCallback.class;
  }
}
