package dev.breakwater.apps;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.VertxException;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.HostAndPort;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Drives the HTTP client of Vert.x 4 or 5, from a context that every callback must come on. */
public class VertxDriver implements Driver {
  static {
    QuietNetty.beforeItLoads();
  }

  private static final int PIECE = 8192;

  /** On a busy machine, loading classes takes longer than an event loop may by default. */
  private final Vertx vertx =
      Vertx.vertx(new VertxOptions().setMaxEventLoopExecuteTime(TimeUnit.SECONDS.toNanos(20)));

  private final HttpClient plain = open(new HttpClientOptions());
  private final HttpClient secure =
      open(new HttpClientOptions().setUseAlpn(true).setProtocolVersion(HttpVersion.HTTP_2));
  private boolean closed;

  public VertxDriver() {}

  final HttpClient client(Call call) {
    return call.url().startsWith("https") ? secure : plain;
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    var cancelled = new CompletableFuture<Void>();
    onCancel.accept(() -> cancelled.complete(null));
    var result = new CompletableFuture<Response>();
    Context caller = vertx.getOrCreateContext();
    caller.runOnContext(
        unused ->
            exchange(call, cancelled)
                .onComplete(
                    outcome -> {
                      if (Vertx.currentContext() != caller) {
                        result.completeExceptionally(new IllegalStateException("Wrong context"));
                      } else if (outcome.succeeded()) {
                        result.complete(outcome.result());
                      } else {
                        result.completeExceptionally(asIoFailure(outcome.cause()));
                      }
                    }));
    return result.get();
  }

  Future<HttpClientRequest> request(Call call) {
    return client(call).request(options(call));
  }

  Future<Response> exchange(Call call, CompletableFuture<Void> cancelled) {
    return request(call)
        .compose(
            request -> {
              cancelled.thenRun(() -> request.reset());
              begin(call, request);
              return request.response().compose(response -> read(call, response));
            });
  }

  @Override
  public synchronized void shutDown() {
    if (!closed) {
      closed = true;
      vertx.close().toCompletionStage().toCompletableFuture().join();
    }
  }

  static RequestOptions options(Call call) {
    var options =
        new RequestOptions()
            .setMethod(HttpMethod.valueOf(call.method()))
            .setAbsoluteURI(call.url())
            .setFollowRedirects(true);
    call.headers().forEach(options::putHeader);
    return call.timeout() == null ? options : options.setIdleTimeout(call.timeout().toMillis());
  }

  static Response response(int status, MultiMap fields, InputStream body) {
    Map<String, List<String>> headers = new HashMap<>();
    fields.names().forEach(name -> headers.put(name, fields.getAll(name)));
    return new Response(status, headers, body);
  }

  private HttpClient open(HttpClientOptions options) {
    return vertx.createHttpClient(options, new PoolOptions().setHttp1MaxSize(10));
  }

  @SuppressWarnings({"deprecation", "removal"}) // Vert.x 4 has no other way to send a head.
  private static void begin(Call call, HttpClientRequest request) {
    String virtualHost = call.headers().get("x-virtual-host");
    if (virtualHost != null) {
      request.authority(HostAndPort.parseAuthority(virtualHost, -1));
    }
    if (call.headers().containsKey("expect")) {
      request.setChunked(true).continueHandler(go -> write(call, request)).sendHead();
    } else {
      write(call, request);
    }
  }

  private static void write(Call call, HttpClientRequest request) {
    Buffer body = Buffer.buffer(call.bytes());
    switch (call.bodyKind()) {
      case BYTES -> {
        if (body.length() == 0) {
          request.end();
        } else {
          request.end(body);
        }
      }
      case ONE_SHOT -> pump(body, 0, request.putHeader("content-length", "" + body.length()));
      case UNKNOWN_LENGTH -> pump(body, 0, request.setChunked(true));
    }
  }

  /** Writes as a pipe does, until the queue is full. */
  private static void pump(Buffer body, int start, HttpClientRequest request) {
    for (int from = start; from < body.length(); from += PIECE) {
      int next = Math.min(from + PIECE, body.length());
      request.write(body.slice(from, next));
      if (request.writeQueueFull()) {
        request.drainHandler(drained -> pump(body, next, request.drainHandler(null)));
        return;
      }
    }
    request.end();
  }

  private static Future<Response> read(Call call, HttpClientResponse head) {
    if (!call.streamed()) {
      return head.body()
          .map(
              all ->
                  response(
                      head.statusCode(), head.headers(), new ByteArrayInputStream(all.getBytes())));
    }
    // Quarkus ends a stream by closing its connection.
    var pipe = new BodyPipe(() -> head.fetch(1), () -> head.request().connection().close());
    head.pause()
        .handler(piece -> pipe.write(piece.getBytes()))
        .endHandler(end -> pipe.end())
        .exceptionHandler(failure -> pipe.fail(asIoFailure(failure)));
    return Future.succeededFuture(response(head.statusCode(), head.headers(), pipe));
  }

  private static Throwable asIoFailure(Throwable failure) {
    boolean ofTransport = failure instanceof VertxException || failure instanceof TimeoutException;
    return ofTransport ? new IOException(failure) : failure;
  }
}
