package dev.breakwater.apps;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

/** Drives java.net.http. */
public abstract class JdkDriver implements Driver {
  static {
    // On Java 17 a client closes once it is collected, and looks for that this often.
    System.setProperty("jdk.httpclient.selectorTimeout", "1000");
  }

  private final Map<Integer, HttpClient> clients = new ConcurrentHashMap<>();

  JdkDriver() {}

  /** Uses send, and an input stream for streamed answers. */
  public static final class Blocking extends JdkDriver {
    private final Set<String> selectorsToStop = ConcurrentHashMap.newKeySet();

    @Override
    HttpResponse<?> exchange(Call call, Consumer<Runnable> onCancel) throws Exception {
      onCancel.accept(Thread.currentThread()::interrupt);
      HttpClient client = client(call);
      try {
        return client.send(request(call), handler(call, BodyHandlers.ofInputStream()));
      } catch (InterruptedException interrupt) {
        selectorsToStop.add(selectorOf(client));
        throw interrupt;
      }
    }

    /**
     * Java 17 counts some interrupted calls as running for ever, with or without the agent, and so
     * never stops their client. Its selector thread closes the idle connections when interrupted.
     */
    @Override
    public void shutDown() {
      super.shutDown();
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> selectorsToStop.contains(thread.getName()))
          .forEach(Thread::interrupt);
    }

    private static String selectorOf(HttpClient client) {
      return client.toString().replaceAll(".*\\((\\d+)\\)", "HttpClient-$1-SelectorManager");
    }
  }

  /** Uses sendAsync, and a subscriber of its own for streamed answers. */
  public static final class Async extends JdkDriver {
    @Override
    HttpResponse<?> exchange(Call call, Consumer<Runnable> onCancel) throws Exception {
      var cancelled = new CompletableFuture<Void>();
      onCancel.accept(() -> cancelled.complete(null));
      // The JDK passes a cancel on even from a derived stage, and apps rely on it.
      CompletableFuture<HttpResponse<?>> derived =
          client(call)
              .sendAsync(request(call), handler(call, head -> new Piped()))
              .thenApply(response -> response);
      cancelled.thenRun(() -> derived.cancel(true));
      return derived.get();
    }
  }

  abstract HttpResponse<?> exchange(Call call, Consumer<Runnable> onCancel) throws Exception;

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    HttpResponse<?> response = exchange(call, onCancel);
    InputStream body =
        response.body() instanceof byte[] whole
            ? new ByteArrayInputStream(whole)
            : (InputStream) response.body();
    onCancel.accept(() -> close(body));
    return new Response(response.statusCode(), response.headers().map(), body);
  }

  @Override
  public void shutDown() {
    clients.clear();
  }

  /** One client per mock, so that each one that is never interrupted must be collected. */
  HttpClient client(Call call) {
    int port = URI.create(call.url()).getPort();
    return clients.computeIfAbsent(port, unused -> HttpClient.newHttpClient());
  }

  static HttpRequest request(Call call) {
    var request = HttpRequest.newBuilder(URI.create(call.url())).method(call.method(), body(call));
    call.headers().forEach(request::header);
    if (call.timeout() != null) {
      request.timeout(call.timeout());
    }
    return request.build();
  }

  /** The client's own handlers, which it runs with one thread fewer than any other. */
  static BodyHandler<?> handler(Call call, BodyHandler<InputStream> forStreams) {
    return call.streamed() ? forStreams : BodyHandlers.ofByteArray();
  }

  private static BodyPublisher body(Call call) {
    if (call.body().isEmpty()) {
      return BodyPublishers.noBody();
    }
    InputStream once = call.openBody();
    BodyPublisher stream = BodyPublishers.ofInputStream(() -> once);
    return switch (call.bodyKind()) {
      case BYTES -> BodyPublishers.ofByteArray(call.bytes());
      case ONE_SHOT -> BodyPublishers.fromPublisher(stream, call.bytes().length);
      case UNKNOWN_LENGTH -> stream;
    };
  }

  private static void close(InputStream body) {
    try {
      body.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asks for one piece at a time, as the puppet reads. */
  private static final class Piped implements BodySubscriber<InputStream> {
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final BodyPipe pipe =
        new BodyPipe(() -> subscription.join().request(1), () -> subscription.join().cancel());

    @Override
    public CompletionStage<InputStream> getBody() {
      return CompletableFuture.completedStage(pipe);
    }

    @Override
    public void onSubscribe(Flow.Subscription granted) {
      subscription.complete(granted);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      var piece = ByteBuffer.allocate(buffers.stream().mapToInt(ByteBuffer::remaining).sum());
      buffers.forEach(piece::put);
      pipe.write(piece.array());
    }

    @Override
    public void onError(Throwable cause) {
      pipe.fail(cause);
    }

    @Override
    public void onComplete() {
      pipe.end();
    }
  }
}
