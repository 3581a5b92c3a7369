package dev.breakwater.apps.hosts;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.ConnectionPool;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;

/** Keeps to what OkHttp 3 to 5 have in common. */
public final class OkHttpChat implements Chat, AutoCloseable {
  /** The pool's thread holds OkHttp's loader for as long as a connection may idle. */
  private final OkHttpClient client =
      new OkHttpClient.Builder().connectionPool(new ConnectionPool(5, 5, TimeUnit.SECONDS)).build();

  @Override
  public String call() throws IOException {
    return summary(newCall().execute());
  }

  public String callAsync() throws IOException {
    var response = new CompletableFuture<Response>();
    newCall()
        .enqueue(
            new Callback() {
              @Override
              public void onResponse(Call call, Response answer) {
                response.complete(answer);
              }

              @Override
              public void onFailure(Call call, IOException failure) {
                response.completeExceptionally(failure);
              }
            });
    return summary(response.join());
  }

  @Override
  public void close() {
    client.dispatcher().executorService().shutdown();
    client.connectionPool().evictAll();
  }

  private Call newCall() {
    String text = Chat.body();
    var body =
        new RequestBody() {
          @Override
          public MediaType contentType() {
            return MediaType.parse(JSON);
          }

          @Override
          public void writeTo(BufferedSink sink) throws IOException {
            sink.writeUtf8(text);
          }
        };
    return client.newCall(new Request.Builder().url(URL).post(body).build());
  }

  private static String summary(Response response) throws IOException {
    try (response) {
      return Chat.summary(response.code(), response::header, response.body().string());
    }
  }
}
