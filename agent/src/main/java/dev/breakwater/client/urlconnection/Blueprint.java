package dev.breakwater.client.urlconnection;

import dev.breakwater.client.ProxyOnlyAuthenticator;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** All that the app has set on a facade, from which to make real connections. */
final class Blueprint {
  private static final String CONNECTED = "Already connected";

  private final Facade app;
  private final URL url;
  private final @Nullable Proxy proxy;
  private final List<Map.Entry<String, String>> fields = new ArrayList<>();

  /** Never connects. It checks headers and shows them as the JDK does, which hides some. */
  private final HttpURLConnection model;

  private @Nullable Authenticator authenticator;

  Blueprint(Facade app, URL url, @Nullable Proxy proxy) throws IOException {
    this.app = app;
    this.url = url;
    this.proxy = proxy;
    this.model = blank(url);
  }

  static int portOf(URL url) {
    return url.getPort() >= 0 ? url.getPort() : url.getDefaultPort();
  }

  URL url() {
    return url;
  }

  Url place() {
    String host = Url.bare(url.getHost());
    return new Url(url.getProtocol(), host, portOf(url), url.getPath(), url.getQuery());
  }

  Headers headers() {
    return Headers.of(fields);
  }

  HttpURLConnection model() {
    return model;
  }

  void setHeader(String name, @Nullable String value) {
    requireUnconnected(CONNECTED);
    model.setRequestProperty(name, value);
    fields.removeIf(field -> field.getKey().equalsIgnoreCase(name));
    record(name, value);
  }

  void addHeader(String name, @Nullable String value) {
    requireUnconnected(CONNECTED);
    model.addRequestProperty(name, value);
    record(name, value);
  }

  void setAuthenticator(Authenticator own) {
    requireUnconnected(CONNECTED);
    authenticator = Objects.requireNonNull(own);
  }

  void requireUnconnected(String complaint) {
    if (app.isConnected()) {
      throw new IllegalStateException(complaint);
    }
  }

  /** The connection that the app would have had with no agent. */
  HttpURLConnection open() throws IOException {
    return open(url, headers(), app.fixedLength());
  }

  /** One to another place, or with a body of another length. */
  HttpURLConnection open(URL place, Headers headers, long length) throws IOException {
    HttpURLConnection from = app.settings();
    HttpURLConnection real = blank(place);
    real.setRequestMethod(from.getRequestMethod());
    real.setDoInput(from.getDoInput());
    real.setDoOutput(from.getDoOutput());
    real.setUseCaches(from.getUseCaches());
    real.setIfModifiedSince(from.getIfModifiedSince());
    real.setAllowUserInteraction(from.getAllowUserInteraction());
    real.setConnectTimeout(from.getConnectTimeout());
    real.setReadTimeout(from.getReadTimeout());
    real.setInstanceFollowRedirects(from.getInstanceFollowRedirects());
    if (app.fixedLength() >= 0) {
      real.setFixedLengthStreamingMode(length);
    } else if (app.chunkLength() >= 0) {
      real.setChunkedStreamingMode(app.chunkLength());
    }
    if (authenticator != null) {
      real.setAuthenticator(authenticator);
    }
    if (from instanceof HttpsURLConnection own && real instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(own.getSSLSocketFactory());
      secure.setHostnameVerifier(own.getHostnameVerifier());
    }
    headers.forEach(real::addRequestProperty);
    return real;
  }

  /** A redirect would carry the key along, and a challenge would get the app's password. */
  void makeForeign(HttpURLConnection real) {
    real.setInstanceFollowRedirects(false);
    real.setAuthenticator(ProxyOnlyAuthenticator.of(authenticator));
  }

  private void record(String name, @Nullable String value) {
    fields.add(Map.entry(name, value == null ? "" : value));
  }

  private HttpURLConnection blank(URL place) throws IOException {
    return (HttpURLConnection)
        Reentry.unhooked(
            () -> proxy == null ? place.openConnection() : place.openConnection(proxy));
  }
}
