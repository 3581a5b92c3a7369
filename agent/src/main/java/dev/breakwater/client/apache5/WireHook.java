package dev.breakwater.client.apache5;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.util.concurrent.Callable;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpRequestInterceptor;
import org.apache.hc.core5.http.Method;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * Both clients run their interceptors last, once they have a connection. That is the moment to note
 * that an attempt is sent, and to take the app's secrets off a foreign one.
 */
public final class WireHook implements Adapter {

  public WireHook(Guard guard) {}

  /** Only the context can tell. */
  @Override
  public boolean wants(Object processor, @Nullable Object request) {
    return true;
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    HttpRequest request = (HttpRequest) selfAndArguments[1];
    HttpContext context = (HttpContext) selfAndArguments[3];
    AttemptMark mark = Attempts.markIn(context);
    if (mark == null || Method.CONNECT.isSame(request.getMethod())) {
      return null;
    }
    HttpRequestInterceptor interceptors = (HttpRequestInterceptor) selfAndArguments[0];
    return () ->
        Reentry.unhooked(
            () -> {
              interceptors.process(request, (EntityDetails) selfAndArguments[2], context);
              if (mark.isForeign()) {
                scrub(request, mark);
              }
              mark.sending();
              return true;
            });
  }

  private static void scrub(HttpRequest request, AttemptMark mark) {
    Url origin = Translation.url(request.getScheme(), request.getAuthority(), null);
    Headers found = Translation.headers(request, null);
    request.setHeaders();
    Headers.of(mark.headersFor(origin, found)).forEach(request::addHeader);
    request.setPath(mark.targetFor(origin, request.getPath()));
  }
}
