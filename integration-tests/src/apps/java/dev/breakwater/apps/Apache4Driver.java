package dev.breakwater.apps;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.ClientSecrets;
import dev.breakwater.it.puppet.Driver;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.entity.InputStreamEntity;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.DefaultServiceUnavailableRetryStrategy;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.client.LaxRedirectStrategy;
import org.apache.http.impl.conn.PoolingHttpClientConnectionManager;
import org.apache.http.message.BasicHeader;

/** Drives Apache HttpClient 4.5, with both of its own kinds of retry on. */
public final class Apache4Driver implements Driver {
  private final PoolingHttpClientConnectionManager pool = new PoolingHttpClientConnectionManager();
  private final CloseableHttpClient client;

  public Apache4Driver() {
    pool.setMaxTotal(500);
    pool.setDefaultMaxPerRoute(50);
    var credentials = new BasicCredentialsProvider();
    credentials.setCredentials(
        AuthScope.ANY, new UsernamePasswordCredentials(ClientSecrets.USER, ClientSecrets.SECRET));
    HttpRequestInterceptor interceptor =
        (request, context) -> request.setHeader("x-intercepted", ClientSecrets.SECRET);
    client =
        HttpClients.custom()
            .setConnectionManager(pool)
            .setServiceUnavailableRetryStrategy(new DefaultServiceUnavailableRetryStrategy())
            .setRedirectStrategy(LaxRedirectStrategy.INSTANCE)
            .setDefaultHeaders(List.of(new BasicHeader("x-default", ClientSecrets.SECRET)))
            .addInterceptorLast(interceptor)
            .setDefaultCredentialsProvider(credentials)
            .build();
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws IOException {
    RequestBuilder builder = RequestBuilder.create(call.method()).setUri(call.url());
    call.headers().forEach(builder::addHeader);
    builder.setEntity(call.body().isEmpty() ? null : entity(call));
    if (call.timeout() != null) {
      builder.setConfig(
          RequestConfig.custom().setSocketTimeout((int) call.timeout().toMillis()).build());
    }
    HttpUriRequest request = builder.build();
    onCancel.accept(request::abort);
    CloseableHttpResponse response = client.execute(request);
    var headers = new HashMap<String, List<String>>();
    for (Header header : response.getAllHeaders()) {
      headers.computeIfAbsent(header.getName(), name -> new ArrayList<>()).add(header.getValue());
    }
    HttpEntity entity = response.getEntity();
    InputStream body =
        new FilterInputStream(
            entity == null ? InputStream.nullInputStream() : entity.getContent()) {
          @Override
          public void close() throws IOException {
            response.close();
          }
        };
    return new Response(response.getStatusLine().getStatusCode(), headers, body);
  }

  @Override
  public void shutDown() {
    pool.closeIdleConnections(0, MILLISECONDS);
  }

  private static HttpEntity entity(Call call) {
    return switch (call.bodyKind()) {
      case BYTES -> new ByteArrayEntity(call.bytes());
      case ONE_SHOT -> new InputStreamEntity(call.openBody(), call.bytes().length);
      case UNKNOWN_LENGTH -> new InputStreamEntity(call.openBody());
    };
  }
}
