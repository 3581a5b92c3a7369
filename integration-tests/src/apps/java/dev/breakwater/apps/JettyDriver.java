package dev.breakwater.apps;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.ClientSecrets;
import dev.breakwater.it.puppet.Driver;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.jetty.client.BasicAuthentication;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.CompletableResponseListener;
import org.eclipse.jetty.client.Connection;
import org.eclipse.jetty.client.ConnectionPool;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpResponseException;
import org.eclipse.jetty.client.InputStreamRequestContent;
import org.eclipse.jetty.client.InputStreamResponseListener;
import org.eclipse.jetty.client.OutputStreamRequestContent;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * Drives Jetty's client. As in Spring, a body of unknown length is written after {@code send}, on
 * the same thread.
 */
public class JettyDriver implements Driver {
  final HttpClient client = new HttpClient();

  public JettyDriver() throws Exception {
    var threads = new QueuedThreadPool();
    threads.setDaemon(true);
    client.setExecutor(threads);
    client.setScheduler(new ScheduledExecutorScheduler("client", true));
    client.setIdleTimeout(0);
    client
        .getRequestListeners()
        .addHeadersListener(
            request -> request.headers(fields -> fields.put("x-listener", ClientSecrets.SECRET)));
    client
        .getAuthenticationStore()
        .addAuthentication(
            new BasicAuthentication(null, "mock", ClientSecrets.USER, ClientSecrets.SECRET) {
              @Override
              public boolean matches(String type, URI uri, String realm) {
                return true;
              }
            });
    client.start();
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    Request request = client.newRequest(call.url()).method(call.method());
    request.headers(fields -> call.headers().forEach(fields::put));
    if (call.timeout() != null) {
      request.timeout(call.timeout().toMillis(), MILLISECONDS);
    }
    Runnable abort = () -> request.abort(new IOException("cancelled"));
    onCancel.accept(abort);
    Request.Content body = call.body().isEmpty() ? null : body(call);
    Callable<Response> response = start(request.body(body), call, abort);
    if (body instanceof OutputStreamRequestContent content) {
      try (OutputStream out = content.getOutputStream()) {
        call.openBody().transferTo(out);
      }
    }
    return response.call();
  }

  /** Sends the request, and returns how to wait for its response. */
  Callable<Response> start(Request request, Call call, Runnable abort) {
    var reader = new Reader(abort);
    request.onResponseContentSource(reader::begin).send(reader::end);
    return reader.head::get;
  }

  /** Stopping the client would close leaked connections too. */
  @Override
  public void shutDown() {
    for (var destination : client.getDestinations()) {
      ConnectionPool pool = destination.getConnectionPool();
      for (Connection idle = pool.acquire(false); idle != null; idle = pool.acquire(false)) {
        idle.close();
      }
    }
  }

  @SuppressWarnings("deprecation") // What replaces that constructor is not in 12.0.
  private static Request.Content body(Call call) {
    return switch (call.bodyKind()) {
      case BYTES -> new BytesRequestContent(call.bytes());
      case UNKNOWN_LENGTH -> new OutputStreamRequestContent();
      case ONE_SHOT ->
          new InputStreamRequestContent(call.openBody()) {
            @Override
            public long getLength() {
              return call.bytes().length;
            }
          };
    };
  }

  private static Response responseOf(org.eclipse.jetty.client.Response response, InputStream body) {
    var headers = new HashMap<String, List<String>>();
    for (var field : response.getHeaders()) {
      headers.computeIfAbsent(field.getName(), name -> new ArrayList<>()).add(field.getValue());
    }
    return new Response(response.getStatus(), headers, body);
  }

  private static Throwable asIoError(Throwable failure) {
    return failure instanceof TimeoutException ? new IOException(failure) : failure;
  }

  /**
   * Uses the listeners that come with Jetty, which would lose the body of a 401 with no challenge.
   */
  public static final class StockListeners extends JettyDriver {
    public StockListeners() throws Exception {
      client.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
    }

    @Override
    Callable<Response> start(Request request, Call call, Runnable abort) {
      if (call.streamed()) {
        var listener = new StreamListener();
        request.send(listener);
        return () -> responseOf(listener.get(1, TimeUnit.DAYS), listener.body(abort));
      }
      return new CompletableResponseListener(request, Integer.MAX_VALUE)
              .send()
              .exceptionallyCompose(failure -> CompletableFuture.failedFuture(asIoError(failure)))
              .thenApply(whole -> responseOf(whole, new ByteArrayInputStream(whole.getContent())))
          ::get;
    }
  }

  /** Jetty's ends the exchange on closing only if bytes are waiting; else that takes an abort. */
  private static final class StreamListener extends InputStreamResponseListener {
    private volatile boolean waiting;

    @Override
    public void onContent(
        org.eclipse.jetty.client.Response response, Content.Chunk chunk, Runnable demander) {
      waiting = true;
      super.onContent(
          response,
          chunk,
          () -> {
            waiting = false;
            demander.run();
          });
    }

    InputStream body(Runnable abort) {
      return new FilterInputStream(getInputStream()) {
        @Override
        public void close() throws IOException {
          super.close();
          if (!waiting) {
            abort.run();
          }
        }
      };
    }
  }

  private static final class Reader {
    final CompletableFuture<Response> head = new CompletableFuture<>();
    private final BodyPipe pipe;
    private volatile Content.Source source;
    private volatile boolean lastRead;

    Reader(Runnable abort) {
      pipe = new BodyPipe(this::demand, abort);
    }

    void begin(org.eclipse.jetty.client.Response response, Content.Source content) {
      source = content;
      head.complete(responseOf(response, pipe));
    }

    /** Jetty fails a 401 with no challenge after its body, which is all that a test looks at. */
    void end(Result result) {
      Throwable failure = result.getFailure();
      if (failure == null || (failure instanceof HttpResponseException && lastRead)) {
        pipe.end();
      } else {
        head.completeExceptionally(asIoError(failure));
        pipe.fail(asIoError(failure));
      }
    }

    private void demand() {
      if (!lastRead) {
        source.demand(this::read);
      }
    }

    private void read() {
      Content.Chunk chunk = source.read();
      if (chunk == null) {
        demand();
        return;
      }
      lastRead = chunk.isLast();
      pipe.write(BufferUtil.toArray(chunk.getByteBuffer()));
      chunk.release();
    }
  }
}
