package dev.breakwater.client.jdk;

import dev.breakwater.client.ProxyOnlyAuthenticator;
import java.net.http.HttpClient;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Cookies, an authenticator and redirects all act below the hook. A request to another provider, or
 * with one of our keys, goes through a twin of the app's client that has none of them.
 */
final class ForeignClients {
  private static final Map<HttpClient, HttpClient> TWINS = new WeakHashMap<>();

  private ForeignClients() {}

  static HttpClient twinOf(HttpClient app) {
    if (app.cookieHandler().isEmpty()
        && app.authenticator().isEmpty()
        && app.followRedirects() == HttpClient.Redirect.NEVER) {
      return app;
    }
    synchronized (TWINS) {
      return TWINS.computeIfAbsent(app, ForeignClients::build);
    }
  }

  private static HttpClient build(HttpClient app) {
    HttpClient.Builder twin =
        HttpClient.newBuilder()
            .version(app.version())
            .sslContext(app.sslContext())
            .sslParameters(app.sslParameters());
    app.connectTimeout().ifPresent(twin::connectTimeout);
    app.executor().ifPresent(twin::executor);
    app.proxy().ifPresent(twin::proxy);
    // Any authenticator makes the client drop an Authorization header, so only a proxy justifies
    // one.
    if (app.proxy().isPresent()) {
      app.authenticator().map(ProxyOnlyAuthenticator::of).ifPresent(twin::authenticator);
    }
    return twin.build();
  }
}
