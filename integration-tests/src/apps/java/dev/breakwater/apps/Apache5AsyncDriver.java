package dev.breakwater.apps;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.util.TimeValue;

/** Drives the async client of Apache HttpClient 5, with its own retries left on. */
public final class Apache5AsyncDriver implements Driver {
  /** By default the client looks for timeouts once a second, which makes a short one long. */
  private static final IOReactorConfig PROMPT_TIMEOUTS =
      IOReactorConfig.custom().setSelectInterval(TimeValue.ofMilliseconds(50)).build();

  private final PoolingAsyncClientConnectionManager pool =
      PoolingAsyncClientConnectionManagerBuilder.create()
          .setMaxConnTotal(500)
          .setMaxConnPerRoute(50)
          .build();
  private final CloseableHttpAsyncClient client =
      HttpAsyncClients.custom()
          .setConnectionManager(pool)
          .setIOReactorConfig(PROMPT_TIMEOUTS)
          .setDefaultHeaders(Apache5Setup.DEFAULT_HEADERS)
          .addRequestInterceptorLast(Apache5Setup.INTERCEPTOR)
          .setDefaultCredentialsProvider(Apache5Setup.credentials())
          .setThreadFactory(new DefaultThreadFactory("client", true))
          .build();

  public Apache5AsyncDriver() {
    client.start();
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    var request = new BasicHttpRequest(call.method(), URI.create(call.url()));
    call.headers().forEach(request::addHeader);
    var reader = new Reader();
    onCancel.accept(reader::cancel);
    var producer = new BasicRequestProducer(request, call.body().isEmpty() ? null : body(call));
    reader.exchange.complete(client.execute(producer, reader, Apache5Setup.context(call), reader));
    return reader.head.get();
  }

  @Override
  public void shutDown() {
    pool.closeIdle(TimeValue.ZERO_MILLISECONDS);
  }

  private static AsyncEntityProducer body(Call call) {
    return switch (call.bodyKind()) {
      case BYTES -> new BasicAsyncEntityProducer(call.bytes(), null);
      case ONE_SHOT -> new StreamedBody(call.openBody(), call.bytes().length);
      case UNKNOWN_LENGTH -> new StreamedBody(call.openBody(), -1);
    };
  }

  /** Has nothing yet when it is first asked, like a reactive body. */
  private static final class StreamedBody implements AsyncEntityProducer {
    private final InputStream source;
    private final long length;
    private ByteBuffer piece = ByteBuffer.allocate(0);
    private boolean asked;
    private volatile boolean ready;

    StreamedBody(InputStream source, long length) {
      this.source = source;
      this.length = length;
    }

    @Override
    public int available() {
      return ready ? 1 : 0;
    }

    @Override
    public void produce(DataStreamChannel channel) throws IOException {
      if (!asked) {
        asked = true;
        CompletableFuture.runAsync(
            () -> {
              ready = true;
              channel.requestOutput();
            });
      } else if (ready) {
        piece = piece.hasRemaining() ? piece : ByteBuffer.wrap(source.readNBytes(8192));
        if (piece.hasRemaining()) {
          channel.write(piece);
        } else {
          ready = false;
          channel.endStream();
        }
      }
    }

    @Override
    public long getContentLength() {
      return length;
    }

    @Override
    public boolean isChunked() {
      return length < 0;
    }

    @Override
    public boolean isRepeatable() {
      return false;
    }

    @Override
    public String getContentType() {
      return null;
    }

    @Override
    public String getContentEncoding() {
      return null;
    }

    @Override
    public Set<String> getTrailerNames() {
      return null;
    }

    @Override
    public void failed(Exception cause) {}

    @Override
    public void releaseResources() {}
  }

  /** Grants a window whenever the puppet has read all that there is. */
  private static final class Reader
      implements AsyncResponseConsumer<Boolean>, FutureCallback<Boolean> {
    final CompletableFuture<Response> head = new CompletableFuture<>();
    final CompletableFuture<Future<?>> exchange = new CompletableFuture<>();
    private final BodyPipe pipe = new BodyPipe(this::demand, this::cancel);
    private FutureCallback<Boolean> result;
    private CapacityChannel exhausted;
    private boolean wanted;

    void cancel() {
      exchange.join().cancel(true);
    }

    @Override
    public void consumeResponse(
        HttpResponse response,
        EntityDetails entity,
        HttpContext context,
        FutureCallback<Boolean> callback) {
      result = callback;
      var headers = Apache5Setup.headersOf(response, entity);
      if (!head.complete(new Response(response.getCode(), headers, pipe))) {
        pipe.fail(new IllegalStateException("The consumer got a second response"));
      }
      if (entity == null) {
        streamEnd(null);
      }
    }

    @Override
    public void consume(ByteBuffer bytes) {
      var copy = new byte[bytes.remaining()];
      bytes.get(copy);
      synchronized (this) {
        wanted = false;
      }
      pipe.write(copy);
    }

    @Override
    public void updateCapacity(CapacityChannel channel) {
      synchronized (this) {
        exhausted = channel;
      }
      grant();
    }

    @Override
    public void streamEnd(List<? extends Header> trailers) {
      result.completed(true);
    }

    @Override
    public void completed(Boolean ended) {
      pipe.end();
    }

    @Override
    public void failed(Exception cause) {
      head.completeExceptionally(cause);
      pipe.fail(cause);
    }

    @Override
    public void cancelled() {
      failed(new InterruptedIOException("cancelled"));
    }

    @Override
    public void informationResponse(HttpResponse response, HttpContext context) {}

    @Override
    public void releaseResources() {}

    private void demand() {
      synchronized (this) {
        wanted = true;
      }
      grant();
    }

    private void grant() {
      CapacityChannel channel;
      synchronized (this) {
        channel = wanted ? exhausted : null;
        exhausted = wanted ? null : exhausted;
      }
      try {
        if (channel != null) {
          channel.update(64 * 1024);
        }
      } catch (IOException e) {
        failed(e);
      }
    }
  }
}
