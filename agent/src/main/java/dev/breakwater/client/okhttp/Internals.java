package dev.breakwater.client.okhttp;

import dev.breakwater.client.Reentry;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.AsyncTimeout;
import okio.Timeout;

/** All that the adapter needs of OkHttp's private parts. */
final class Internals {
  private final Class<?> retryStep = type("http.RetryAndFollowUpInterceptor");
  private final Field interceptors = field(type("http.RealInterceptorChain"), "interceptors");
  private final Field index = field(type("http.RealInterceptorChain"), "index");

  /**
   * The object that knows a call's live exchange: its transmitter in 3.14, then the call itself.
   */
  private final Field exchangeOwner = exchangeOwner();

  private final Field exchange = field(exchangeOwner.getType(), "exchange");
  private final Method cancel = exchange.getType().getMethod("cancel");
  private final Field successCount = field(type("connection.RealConnection"), "successCount");

  private final Field client = field(exchangeOwner.getType(), "client");

  private final Field timeoutAt = field(AsyncTimeout.class, "timeoutAt");

  Internals() throws ReflectiveOperationException {}

  boolean isLeavingTheApp(Object chain) throws ReflectiveOperationException {
    List<?> steps = (List<?>) interceptors.get(chain);
    int next = index.getInt(chain);
    return next < steps.size() && retryStep.isInstance(steps.get(next));
  }

  /**
   * Proceeds from the hook with two more steps: one after the retry step, and one before the last,
   * which writes the request. Each call has a list of steps to itself.
   */
  @SuppressWarnings("unchecked") // OkHttp declares it so.
  Response proceed(
      Interceptor.Chain chain, Request request, Interceptor belowRetryStep, Interceptor atTheWire)
      throws IOException {
    List<Interceptor> steps = (List<Interceptor>) read(interceptors, chain);
    int afterRetryStep = (int) read(index, chain) + 1;
    steps.add(afterRetryStep, belowRetryStep);
    steps.add(steps.size() - 1, atTheWire);
    try {
      return Reentry.unhooked(() -> chain.proceed(request));
    } finally {
      steps.remove(steps.size() - 2);
      steps.remove(afterRetryStep);
    }
  }

  /** Whether the connection has carried an exchange before. */
  boolean hasServed(Connection connection) {
    return (int) read(successCount, connection) > 0;
  }

  /** Ends the exchange in progress, where {@code Call.cancel} would end all later ones too. */
  void cancelExchange(Interceptor.Chain chain) {
    try {
      Object live = exchange.get(exchangeOwner.get(chain));
      if (live != null) {
        cancel.invoke(live);
      }
    } catch (ReflectiveOperationException unexpected) {
      throw new LinkageError("OkHttp's exchange cannot be cancelled", unexpected);
    }
  }

  /** What the app's interceptors have left of the call's timeout, or 0 if it has none. */
  long timeLeft(Timeout timeout) {
    long whole = timeout.timeoutNanos();
    return whole == 0 || !(timeout instanceof AsyncTimeout)
        ? whole
        : Math.max(1, Math.min(whole, (long) read(timeoutAt, timeout) - System.nanoTime()));
  }

  OkHttpClient clientOf(Interceptor.Chain chain) {
    return (OkHttpClient) read(client, read(exchangeOwner, chain));
  }

  private static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException unexpected) {
      throw new LinkageError("OkHttp's " + field.getName() + " cannot be read", unexpected);
    }
  }

  private static Field exchangeOwner() throws ReflectiveOperationException {
    Class<?> chain = type("http.RealInterceptorChain");
    try {
      return field(chain, "transmitter");
    } catch (NoSuchFieldException since4) {
      return field(chain, "call");
    }
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("okhttp3.internal." + name, false, Interceptor.class.getClassLoader());
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
