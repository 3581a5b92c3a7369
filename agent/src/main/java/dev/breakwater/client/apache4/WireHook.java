package dev.breakwater.client.apache4;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.net.URI;
import java.util.concurrent.Callable;
import org.apache.http.HttpRequest;
import org.apache.http.client.methods.HttpRequestWrapper;
import org.apache.http.protocol.HttpContext;
import org.apache.http.protocol.HttpCoreContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a request is written to its connection: the moment to note that an attempt is sent, and to
 * take the app's secrets off a foreign one.
 */
public final class WireHook implements Adapter {

  public WireHook(Guard guard) {}

  /** Only the context can tell. */
  @Override
  public boolean wants(Object executor, @Nullable Object request) {
    return true;
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    HttpRequest request = (HttpRequest) selfAndArguments[1];
    HttpContext context = (HttpContext) selfAndArguments[3];
    AttemptMark mark = Translation.markIn(context);
    if (mark != null && !request.getRequestLine().getMethod().equals("CONNECT")) {
      if (mark.isForeign()) {
        scrub(request, context, mark);
      }
      mark.sending();
    }
    return null;
  }

  private static void scrub(HttpRequest request, HttpContext context, AttemptMark mark) {
    Url origin = Translation.url(HttpCoreContext.adapt(context).getTargetHost(), URI.create("/"));
    Headers found = Translation.headers(request, null);
    Translation.replaceHeaders(request, Headers.of(mark.headersFor(origin, found)));
    String target = request.getRequestLine().getUri();
    String meant = mark.targetFor(origin, target);
    if (!meant.equals(target)) {
      ((HttpRequestWrapper) request).setURI(URI.create(meant));
    }
  }
}
