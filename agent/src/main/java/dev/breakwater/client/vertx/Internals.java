package dev.breakwater.client.vertx;

import static dev.breakwater.client.Reflection.access;

import dev.breakwater.http.Url;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.buffer.impl.BufferImpl;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the adapter needs of Vert.x's private parts, or of what differs between versions. */
final class Internals {
  final Class<?> streamType = type("HttpClientStream");
  final Class<?> connectionType = streamType.getMethod("connection").getReturnType();

  private final Class<?> clientType = type("HttpClientImpl");
  private final Field vertx = field(type("HttpClientBase"), "vertx");
  private final Method promise =
      vertx.getType().getMethod("getOrCreateContext").getReturnType().getMethod("promise");
  private final Method createRequest = requestFactory();
  private final Constructor<?> newHead = type("HttpResponseHead").getConstructors()[0];
  private final Method getServer = RequestOptions.class.getMethod("getServer");
  private final Method setServer =
      RequestOptions.class.getMethod("setServer", getServer.getReturnType());
  private final Method reset = HttpClientRequest.class.getMethod("reset", long.class);
  private final Constructor<BufferImpl> newBuffer =
      open(BufferImpl.class.getDeclaredConstructor(ByteBuf.class));
  private final Defaults defaults = defaults();

  /** What a client takes where a request does not say. */
  private interface Defaults {
    Url of(Object client) throws IllegalAccessException;
  }

  Internals() throws ReflectiveOperationException {}

  /** Null where the address is not that of a host, as with service discovery. */
  @Nullable Url originOf(Object client, RequestOptions request)
      throws ReflectiveOperationException {
    Url usual = defaults.of(client);
    String host = usual.host();
    int port = usual.port();
    Object server = getServer.invoke(request);
    if (server instanceof SocketAddress address && address.isInetSocket()) {
      host = address.host();
      port = address.port();
    } else if (server != null) {
      return null;
    }
    host = request.getHost() == null ? host : request.getHost();
    return new Url(
        request.isSsl() == null ? usual.scheme() : scheme(request.isSsl()),
        Url.bare(host),
        request.getPort() == null ? port : request.getPort(),
        "",
        null);
  }

  Context contextOf(Object client) throws IllegalAccessException {
    return ((Vertx) vertx.get(client)).getOrCreateContext();
  }

  /** A promise whose listeners run on the context, whichever thread adds them. */
  @SuppressWarnings("unchecked") // It is new, so it can be of any type.
  <T> Promise<T> promiseOn(Context context) {
    return (Promise<T>) invoke(promise, context);
  }

  /** The client's own request object, with its redirect policy. Each version takes other parts. */
  HttpClientRequest newRequest(Object client, Object... parts) {
    return (HttpClientRequest) invoke(createRequest, client, pick(createRequest, parts));
  }

  Object newHead(HttpVersion version, int status, String reason, MultiMap headers) {
    return access(() -> newHead.newInstance(pick(newHead, version, status, reason, headers)));
  }

  /** A buffer over these very bytes, for the client to write. */
  Buffer wrap(byte[] bytes) {
    return access(() -> newBuffer.newInstance(Unpooled.wrappedBuffer(bytes)));
  }

  void clearServer(RequestOptions options) {
    invoke(setServer, options, new Object[1]);
  }

  void reset(HttpClientRequest request) {
    invoke(reset, request, 0L);
  }

  private Method requestFactory() throws NoSuchMethodException {
    for (Method method : clientType.getDeclaredMethods()) {
      if (method.getName().equals("createRequest")
          && List.of(method.getParameterTypes()).contains(streamType)) {
        return open(method);
      }
    }
    throw new NoSuchMethodException("HttpClientImpl.createRequest");
  }

  private Defaults defaults() throws ReflectiveOperationException {
    try {
      Field host = field(clientType, "defaultHost");
      Field port = field(clientType, "defaultPort");
      Field ssl = field(clientType, "defaultSsl");
      return client ->
          new Url(
              scheme(ssl.getBoolean(client)),
              (String) host.get(client),
              port.getInt(client),
              "",
              null);
    } catch (NoSuchFieldException earlierVersion) {
      Field all = field(type("HttpClientBase"), "options");
      return client -> {
        var options = (HttpClientOptions) all.get(client);
        return new Url(
            scheme(options.isSsl()), options.getDefaultHost(), options.getDefaultPort(), "", null);
      };
    }
  }

  private static String scheme(boolean ssl) {
    return ssl ? "https" : "http";
  }

  /** For each parameter, the first part of its type. */
  private static Object[] pick(Executable callee, Object... parts) {
    Class<?>[] types = callee.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      Class<?> type = types[i] == int.class ? Integer.class : types[i];
      int part = 0;
      while (!type.isInstance(parts[part])) {
        part++;
      }
      arguments[i] = parts[part];
    }
    return arguments;
  }

  private static Object invoke(Method method, Object target, Object... arguments) {
    return access(() -> method.invoke(target, arguments));
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("io.vertx.core.http.impl." + name, false, Vertx.class.getClassLoader());
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    return open(owner.getDeclaredField(name));
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }
}
