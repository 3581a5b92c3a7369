package dev.breakwater.client.jetty;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.RequestListeners;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.eclipse.jetty.client.transport.ResponseListeners;
import org.jspecify.annotations.Nullable;

/** All that the adapter needs of Jetty's private parts, and of those that early 12.0 lacks. */
final class Internals {
  private static final List<Class<?>> LISTENERS =
      List.of(
          Request.QueuedListener.class,
          Request.BeginListener.class,
          Request.HeadersListener.class,
          Request.CommitListener.class,
          Request.ContentListener.class,
          Request.SuccessListener.class,
          Request.FailureListener.class);

  private final Field client = field("client");
  private final Field requestListeners = field("requestListeners");
  private final Map<Class<?>, Method> getters = new HashMap<>();

  Internals() throws ReflectiveOperationException {
    for (Class<?> type : LISTENERS) {
      Method getter = RequestListeners.class.getDeclaredMethod("get" + type.getSimpleName());
      getter.setAccessible(true);
      getters.put(type, getter);
    }
    var unused =
        List.of(
            HttpRequest.class.getMethod("getTransport"),
            HttpRequest.class.getDeclaredMethod("copyInstance", URI.class),
            ResponseListeners.class.getMethod(
                "addCompleteListener", Response.CompleteListener.class, boolean.class));
  }

  AppRequest partsOf(HttpRequest request) throws ReflectiveOperationException {
    Object all = requestListeners.get(request);
    return new AppRequest(
        request,
        (HttpClient) client.get(request),
        listener(all, Request.QueuedListener.class),
        listener(all, Request.BeginListener.class),
        listener(all, Request.HeadersListener.class),
        listener(all, Request.CommitListener.class),
        listener(all, Request.ContentListener.class),
        listener(all, Request.SuccessListener.class),
        listener(all, Request.FailureListener.class));
  }

  private <L> @Nullable L listener(@Nullable Object all, Class<L> type)
      throws ReflectiveOperationException {
    Method getter = getters.get(type);
    return all == null || getter == null ? null : type.cast(getter.invoke(all));
  }

  private static Field field(String name) throws NoSuchFieldException {
    Field field = HttpRequest.class.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
