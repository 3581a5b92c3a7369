package dev.breakwater.client.urlconnection;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.http.Url;
import java.net.Proxy;
import java.net.URL;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * {@code HttpURLConnection} and its https twin. The real one is request and response in one, and
 * remembers its failure, so the app gets a facade and each attempt a real connection of its own.
 */
public final class UrlConnectionAdapter implements Adapter {
  private final Guard guard;

  public UrlConnectionAdapter(Guard guard) {
    this.guard = guard;
  }

  @Override
  public boolean wants(Object handler, @Nullable Object argument) {
    return argument instanceof URL url
        && url.getHost() != null
        && guard.guards(Url.bare(url.getHost()), Blueprint.portOf(url));
  }

  @Override
  public Callable<?> prepare(String method, Object[] selfAndArguments) {
    URL url = (URL) selfAndArguments[1];
    Proxy proxy = (Proxy) selfAndArguments[2];
    return () ->
        url.getProtocol().equals("https")
            ? new HttpsFacade(guard, url, proxy)
            : new HttpFacade(guard, url, proxy);
  }
}
