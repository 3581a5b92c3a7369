package dev.breakwater.client.vertx;

import io.vertx.core.Handler;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClosedException;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.StreamResetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stream under the app's request and response. */
final class StandInStream extends StandIn {
  /** Besides setters of handlers. Only real connections use the last few. */
  private static final Set<String> KNOWN =
      Set.of(
          ("getContext context connection version id metric trace priority updatePriority"
                  + " doSetWriteQueueMaxSize setWriteQueueMaxSize isWritable isNotWritable"
                  + " writeHead writeBuffer writeChunk doPause pause doFetch fetch"
                  + " reset writeReset cancel writeFrame writeQueueFull allocator")
              .split(" "));

  final RequestQueue outgoing;
  final ResponseFeed incoming;

  private final AppCall app;
  private final Object connection;
  private final Consumer<Throwable> onReset;
  private final Map<String, @Nullable Handler<Object>> handlers =
      Collections.synchronizedMap(new HashMap<>(32));
  private final Runnable onHead;
  private volatile HttpVersion version = HttpVersion.HTTP_1_1;

  StandInStream(AppCall app, Object connection, Runnable onHead, Consumer<Throwable> onReset) {
    this.app = app;
    this.connection = connection;
    this.onHead = onHead;
    this.onReset = onReset;
    this.outgoing = new RequestQueue(app, () -> fire("drainHandler", null));
    this.incoming = new ResponseFeed(app, this::fireData, this::fireEnd, onReset);
  }

  static void checkKnown(Class<?> streamType) throws NoSuchMethodException {
    for (Method method : streamType.getMethods()) {
      String name = method.getName();
      if (Modifier.isAbstract(method.getModifiers())
          && method.getDeclaringClass().getPackageName().endsWith(".impl")
          && !name.endsWith("Handler")
          && !KNOWN.contains(name)) {
        throw new NoSuchMethodException("Breakwater has no HttpClientStream." + name);
      }
    }
  }

  void fireContinue() {
    fire("continueHandler", null);
  }

  void fireHead(HttpVersion spoken, int status, String reason, MultiMap headers) {
    version = spoken;
    fire("headHandler", app.internals().newHead(spoken, status, reason, headers));
  }

  void fireFailure(Throwable cause) {
    fire("exceptionHandler", cause);
  }

  @Override
  @SuppressWarnings("unchecked") // Each handler is given what its name says.
  @Nullable Object answer(Method method, Object[] arguments) {
    String name = method.getName();
    if (name.endsWith("Handler")) {
      handlers.put(name, (Handler<Object>) arguments[0]);
      return null;
    }
    return switch (name) {
      case "getContext", "context" -> app.context();
      case "connection" -> connection;
      case "version" -> version;
      case "id" ->
          method.getReturnType() == long.class
              ? (Object) Long.valueOf(-1)
              : (Object) Integer.valueOf(-1);
      case "metric", "trace", "priority", "updatePriority" -> null;
      case "doSetWriteQueueMaxSize", "setWriteQueueMaxSize" -> null;
      case "isWritable" -> !outgoing.isFull();
      case "isNotWritable" -> outgoing.isFull();
      case "writeHead" -> {
        app.later(onHead);
        yield outgoing.write(Buffers.bytesOf(arguments[2]), (Boolean) arguments[3]);
      }
      case "writeBuffer", "writeChunk" ->
          outgoing.write(Buffers.bytesOf(arguments[0]), (Boolean) arguments[1]);
      case "doPause", "pause" -> {
        incoming.pause();
        yield null;
      }
      case "doFetch", "fetch" -> {
        incoming.fetch((Long) arguments[0]);
        yield null;
      }
      case "reset" -> reset((Throwable) arguments[0], null);
      case "writeReset" -> reset(new StreamResetException((Long) arguments[0]), null);
      case "cancel" -> reset(new HttpClosedException("Connection was closed"), true);
      default ->
          throw new UnsupportedOperationException(name + " on a call that Breakwater guards");
    };
  }

  private Object reset(Throwable cause, @Nullable Object result) {
    app.later(() -> onReset.accept(cause));
    return app.done(result);
  }

  private void fireData(Buffer data) {
    fire(handlers.get("dataHandler") != null ? "dataHandler" : "chunkHandler", data);
  }

  private void fireEnd(MultiMap trailers) {
    boolean apart = handlers.get("trailersHandler") != null;
    fire("trailersHandler", trailers);
    fire("endHandler", apart ? null : trailers);
  }

  private void fire(String name, @Nullable Object event) {
    Handler<Object> handler = handlers.get(name);
    if (handler != null) {
      handler.handle(event);
    }
  }
}
