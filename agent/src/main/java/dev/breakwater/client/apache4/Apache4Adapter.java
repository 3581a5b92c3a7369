package dev.breakwater.client.apache4;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.WrittenBody;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.Callable;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.RequestLine;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Apache HttpClient 4.5, where all its execute methods meet. */
public final class Apache4Adapter implements Adapter {
  private final Guard guard;

  public Apache4Adapter(Guard guard) throws NoSuchMethodException {
    // This came with 4.5.
    var unused = RequestConfig.class.getMethod("isContentCompressionEnabled");
    this.guard = guard;
  }

  @Override
  public boolean wants(Object client, @Nullable Object argument) {
    return argument instanceof HttpHost target
        && guard.guards(Url.bare(target.getHostName()), Translation.port(target));
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    HttpHost target = (HttpHost) selfAndArguments[1];
    if (!(selfAndArguments[2] instanceof HttpRequest request)) {
      return null;
    }
    RequestLine line = request.getRequestLine();
    URI uri;
    try {
      uri = new URI(line.getUri());
    } catch (URISyntaxException sentAsItIs) {
      return null;
    }
    Url url = Translation.url(target, uri);
    HttpEntity entity = Translation.entityOf(request);
    Headers headers = Translation.headers(request, entity);
    HeldBytes held = guard.bufferFor(url, entity == null ? 0 : entity.getContentLength());
    if (held == null || Intent.leftAlone(url.path(), headers)) {
      return null;
    }
    CloseableHttpClient client = (CloseableHttpClient) selfAndArguments[0];
    HttpContext context = (HttpContext) selfAndArguments[3];
    Apache4Call call = new Apache4Call(client, target, request, uri, context);
    return () -> {
      CloseableHttpResponse tooLarge =
          entity == null
              ? null
              : WrittenBody.capture(
                  entity::writeTo, held, body -> call.sendOnce(ReplayEntity.once(entity, body)));
      return tooLarge != null ? tooLarge : call.run(guard, line.getMethod(), url, headers, held);
    };
  }
}
