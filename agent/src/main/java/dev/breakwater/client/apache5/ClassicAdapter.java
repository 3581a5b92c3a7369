package dev.breakwater.client.apache5;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.WrittenBody;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.util.concurrent.Callable;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.net.NamedEndpoint;
import org.jspecify.annotations.Nullable;

/** The classic client of Apache HttpClient 5.2 and later, where all its execute methods meet. */
public final class ClassicAdapter implements Adapter {
  private final Guard guard;
  private final LocalResponses localResponses = new LocalResponses();

  public ClassicAdapter(Guard guard) throws ReflectiveOperationException {
    Attempts.requireKnownVersion();
    this.guard = guard;
  }

  /** With no target, only the request can tell. */
  @Override
  public boolean wants(Object client, @Nullable Object argument) {
    return !(argument instanceof HttpHost target)
        || Translation.isGuarded(guard, target.getSchemeName(), target);
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    HttpHost target = (HttpHost) selfAndArguments[1];
    if (!(selfAndArguments[2] instanceof ClassicHttpRequest request)) {
      return null;
    }
    String scheme = target != null ? target.getSchemeName() : request.getScheme();
    NamedEndpoint endpoint = target != null ? target : request.getAuthority();
    if (endpoint == null || !Translation.isGuarded(guard, scheme, endpoint)) {
      return null;
    }
    Url url = Translation.url(scheme, endpoint, request.getPath());
    HttpEntity entity = request.getEntity();
    Headers headers = Translation.headers(request, entity);
    HeldBytes held = guard.bufferFor(url, entity == null ? 0 : entity.getContentLength());
    if (held == null || Intent.leftAlone(url.path(), headers)) {
      return null;
    }
    HttpClient client = (HttpClient) selfAndArguments[0];
    HttpContext context = (HttpContext) selfAndArguments[3];
    ClassicCall call = new ClassicCall(client, target, request, context, localResponses);
    return () -> {
      ClassicHttpResponse tooLarge =
          entity == null ? null : WrittenBody.capture(entity::writeTo, held, call::sendOnce);
      return tooLarge != null ? tooLarge : call.run(guard, request.getMethod(), url, headers, held);
    };
  }
}
