package dev.breakwater.client.okhttp;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.Reentry;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.util.concurrent.Callable;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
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
    Headers headers = Translation.headers(request.headers());
    if (Intent.leftAlone(url.path(), headers) || (body != null && body.isDuplex())) {
      return null;
    }
    return () -> {
      long length = body == null ? 0 : body.contentLength();
      HeldBytes held = guard.bufferFor(url, length);
      if (held == null) {
        return Reentry.unhooked(() -> chain.proceed(request));
      }
      OkHttpCall call = new OkHttpCall(internals, chain, request, length);
      Response tooLarge = call.capture(held);
      return tooLarge != null ? tooLarge : call.run(guard, request.method(), url, headers, held);
    };
  }
}
