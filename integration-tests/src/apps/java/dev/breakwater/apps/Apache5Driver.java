package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.function.Consumer;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.util.TimeValue;

/**
 * Drives the classic client of Apache HttpClient 5 as Spring does, with its own retries left on.
 */
public final class Apache5Driver implements Driver {
  private final PoolingHttpClientConnectionManager pool =
      PoolingHttpClientConnectionManagerBuilder.create()
          .setMaxConnTotal(500)
          .setMaxConnPerRoute(50)
          .build();
  private final CloseableHttpClient client =
      HttpClients.custom()
          .setConnectionManager(pool)
          .setDefaultHeaders(Apache5Setup.DEFAULT_HEADERS)
          .addRequestInterceptorLast(Apache5Setup.INTERCEPTOR)
          .setDefaultCredentialsProvider(Apache5Setup.credentials())
          .build();

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws IOException {
    var request = new HttpUriRequestBase(call.method(), URI.create(call.url()));
    call.headers().forEach(request::addHeader);
    request.setEntity(call.body().isEmpty() ? null : entity(call));
    onCancel.accept(request::cancel);
    ClassicHttpResponse response = client.executeOpen(null, request, Apache5Setup.context(call));
    HttpEntity entity = response.getEntity();
    InputStream content = entity == null ? InputStream.nullInputStream() : entity.getContent();
    InputStream body =
        new FilterInputStream(content) {
          /** Closing alone would read an endless stream to its end. */
          @Override
          public void close() throws IOException {
            if (call.streamed()) {
              request.cancel();
            }
            response.close();
          }
        };
    return new Response(response.getCode(), Apache5Setup.headersOf(response, entity), body);
  }

  @Override
  public void shutDown() {
    pool.closeIdle(TimeValue.ZERO_MILLISECONDS);
  }

  private static HttpEntity entity(Call call) {
    return switch (call.bodyKind()) {
      case BYTES -> new ByteArrayEntity(call.bytes(), null);
      case ONE_SHOT -> new InputStreamEntity(call.openBody(), call.bytes().length, null);
      case UNKNOWN_LENGTH -> new InputStreamEntity(call.openBody(), null);
    };
  }
}
