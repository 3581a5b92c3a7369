package dev.breakwater.client.okhttp;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import okhttp3.Interceptor;
import org.jspecify.annotations.Nullable;

/** All that the adapter needs of OkHttp's private parts. */
final class Internals {
  private final Class<?> retryStep = type("http.RetryAndFollowUpInterceptor");
  private final Class<?> wireStep = type("http.CallServerInterceptor");
  private final Field interceptors = field(type("http.RealInterceptorChain"), "interceptors");
  private final Field index = field(type("http.RealInterceptorChain"), "index");

  /**
   * The object that knows a call's live exchange: its transmitter in 3.14, then the call itself.
   */
  private final Field exchangeOwner = exchangeOwner();

  private final Field exchange = field(exchangeOwner.getType(), "exchange");
  private final Method cancel = exchange.getType().getMethod("cancel");

  Internals() throws ReflectiveOperationException {}

  boolean isLeavingTheApp(Object chain) throws ReflectiveOperationException {
    return retryStep.isInstance(nextStep(chain));
  }

  boolean isAtTheWire(Object chain) throws ReflectiveOperationException {
    return wireStep.isInstance(nextStep(chain));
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

  private @Nullable Object nextStep(Object chain) throws ReflectiveOperationException {
    List<?> steps = (List<?>) interceptors.get(chain);
    int next = index.getInt(chain);
    return next < steps.size() ? steps.get(next) : null;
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
