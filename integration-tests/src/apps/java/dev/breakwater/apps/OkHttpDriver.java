package dev.breakwater.apps;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Call.BodyKind;
import dev.breakwater.it.puppet.Driver;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import okhttp3.Callback;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.BufferedSink;

/** Drives OkHttp 3.14 to 5, set up as the official OpenAI and Anthropic SDKs do it. */
public abstract class OkHttpDriver implements Driver {
  private final OkHttpClient client;

  OkHttpDriver() {
    this(
        new OkHttpClient.Builder()
            .socketFactory(new EagerSockets())
            .retryOnConnectionFailure(false));
  }

  OkHttpDriver(OkHttpClient.Builder builder) {
    client = builder.readTimeout(Duration.ZERO).build();
    client.dispatcher().setMaxRequestsPerHost(client.dispatcher().getMaxRequests());
  }

  /** Uses execute. */
  public static final class Blocking extends OkHttpDriver {
    @Override
    okhttp3.Response exchange(okhttp3.Call call) throws IOException {
      return call.execute();
    }
  }

  /** Uses enqueue. */
  public static final class Async extends OkHttpDriver {
    @Override
    okhttp3.Response exchange(okhttp3.Call call) throws Exception {
      var result = new CompletableFuture<okhttp3.Response>();
      call.enqueue(
          new Callback() {
            @Override
            public void onResponse(okhttp3.Call same, okhttp3.Response response) {
              requireFirst(result.complete(response));
            }

            @Override
            public void onFailure(okhttp3.Call same, IOException failure) {
              requireFirst(result.completeExceptionally(failure));
            }
          });
      return result.get();
    }

    /** The harness fails on an exception that ends a thread. */
    private static void requireFirst(boolean first) {
      if (!first) {
        throw new IllegalStateException("The callback fired twice");
      }
    }
  }

  abstract okhttp3.Response exchange(okhttp3.Call call) throws Exception;

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    var request = new Request.Builder().url(call.url());
    request.method(call.method(), call.body().isEmpty() ? null : new Body(call));
    call.headers().forEach(request::header);
    okhttp3.Call real = client.newCall(request.build());
    if (call.timeout() != null) {
      real.timeout().timeout(call.timeout().toMillis(), MILLISECONDS);
    }
    onCancel.accept(real::cancel);
    okhttp3.Response response = exchange(real);
    return new Response(
        response.code(), response.headers().toMultimap(), response.body().byteStream());
  }

  @Override
  public void shutDown() {
    client.dispatcher().executorService().shutdown();
    client.connectionPool().evictAll();
  }

  private static final class Body extends RequestBody {
    private final Call call;
    private final InputStream once;

    Body(Call call) {
      this.call = call;
      this.once = call.openBody();
    }

    @Override
    public MediaType contentType() {
      return MediaType.parse(call.headers().get("content-type"));
    }

    @Override
    public long contentLength() {
      return call.bodyKind() == BodyKind.UNKNOWN_LENGTH ? -1 : call.bytes().length;
    }

    /** The body of unknown length can be read only once too, but like many it does not say so. */
    @Override
    public boolean isOneShot() {
      return call.bodyKind() == BodyKind.ONE_SHOT;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      InputStream source = call.bodyKind() == BodyKind.BYTES ? call.openBody() : once;
      source.transferTo(sink.outputStream());
    }
  }
}
