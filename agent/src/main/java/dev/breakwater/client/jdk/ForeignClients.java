package dev.breakwater.client.jdk;

import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.net.http.HttpClient;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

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
      app.authenticator().map(ForProxyOnly::new).ifPresent(twin::authenticator);
    }
    return twin.build();
  }

  private static final class ForProxyOnly extends Authenticator {
    private final Authenticator app;

    ForProxyOnly(Authenticator app) {
      this.app = app;
    }

    @Override
    protected @Nullable PasswordAuthentication getPasswordAuthentication() {
      return getRequestorType() != RequestorType.PROXY
          ? null
          : app.requestPasswordAuthenticationInstance(
              getRequestingHost(),
              getRequestingSite(),
              getRequestingPort(),
              getRequestingProtocol(),
              getRequestingPrompt(),
              getRequestingScheme(),
              getRequestingURL(),
              getRequestorType());
    }
  }
}
