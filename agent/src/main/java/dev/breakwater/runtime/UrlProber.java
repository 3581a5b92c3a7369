package dev.breakwater.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.breakwater.call.Mishap;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Request;
import dev.breakwater.route.HealthChecks;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/** Sends health checks with the one HTTP client that every Java runtime has, past its own hook. */
final class UrlProber implements HealthChecks.Prober {
  /** Keeps the app's own authenticator from answering a provider's challenge. */
  private static final Authenticator NOBODY = new Authenticator() {};

  @Override
  public @Nullable String failureOf(Request request, long timeout) {
    try {
      int status =
          statusOf(request, (int) Math.min(NANOSECONDS.toMillis(timeout), Integer.MAX_VALUE));
      return status >= 500 ? Integer.toString(status) : null;
    } catch (HttpRetryException challenged) {
      return null;
    } catch (SocketTimeoutException slow) {
      return "timeout";
    } catch (IOException broken) {
      // The app's client may well trust a certificate that the JVM's defaults do not.
      return Mishap.of(broken) == Mishap.UNTRUSTED ? null : "no_connection";
    }
  }

  private static int statusOf(Request request, int timeoutMillis) throws IOException {
    URL url = URI.create(request.url().full()).toURL();
    HttpURLConnection connection = (HttpURLConnection) Reentry.unhooked(url::openConnection);
    try {
      connection.setInstanceFollowRedirects(false);
      connection.setUseCaches(false);
      connection.setAuthenticator(NOBODY);
      connection.setConnectTimeout(timeoutMillis);
      connection.setReadTimeout(timeoutMillis);
      connection.setRequestMethod(request.method());
      connection.setRequestProperty("accept", "*/*");
      request.headers().forEach(connection::setRequestProperty);
      if (request.body().length > 0) {
        // With a buffered body the client would resend a billed request by itself.
        connection.setFixedLengthStreamingMode(request.body().length);
        connection.setDoOutput(true);
        try (OutputStream body = connection.getOutputStream()) {
          body.write(request.body());
        }
      }
      return connection.getResponseCode();
    } finally {
      connection.disconnect();
    }
  }
}
