package dev.breakwater.client.okhttp;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.Reentry;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Url;
import java.util.concurrent.Callable;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/**
 * OkHttp 3.14 to 5, for {@code execute} and {@code enqueue} alike. It takes a call over below the
 * app's interceptors, so that it sees their headers and they see one result, and above redirects
 * and connecting, so that the host may change.
 */
public final class OkHttpAdapter implements Adapter {
  private final Guard guard;
  private final Internals internals = new Internals();

  public OkHttpAdapter(Guard guard) throws ReflectiveOperationException {
    this.guard = guard;
  }

  @Override
  public boolean wants(Object chain, @Nullable Object argument)
      throws ReflectiveOperationException {
    if (!(argument instanceof Request request)) {
      return false;
    }
    HttpUrl url = request.url();
    return guard.guards(url.host(), url.port()) && internals.isLeavingTheApp(chain);
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    Interceptor.Chain chain = (Interceptor.Chain) selfAndArguments[0];
    Request request = (Request) selfAndArguments[1];
    Url url = Translation.url(request.url());
    RequestBody body = request.body();
    if (Intent.leftAlone(url.path(), Translation.headers(request.headers()))
        || (body != null && body.isDuplex())) {
      return null;
    }
    return () -> {
      long length = body == null ? 0 : body.contentLength();
      HeldBytes held = guard.bufferFor(url, length);
      return held == null
          ? Reentry.unhooked(() -> chain.proceed(request))
          : new OkHttpCall(internals, chain, request, length).run(guard, url, held);
    };
  }
}
