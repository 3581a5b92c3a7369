package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.ClientSecrets;
import dev.breakwater.it.puppet.Driver;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.CookieManager;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.URI;
import java.util.HashMap;
import java.util.function.Consumer;

/** Drives HttpURLConnection: buffered for bytes, and in its two streaming modes for the rest. */
public final class UrlConnectionDriver implements Driver {

  public UrlConnectionDriver() {
    // Nothing else closes idle connections, and by default they are kept for five seconds.
    System.setProperty("http.keepAlive.time.server", "2");
    CookieHandler.setDefault(new CookieManager());
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication(
                ClientSecrets.USER, ClientSecrets.SECRET.toCharArray());
          }
        });
  }

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws IOException {
    var connection = (HttpURLConnection) URI.create(call.url()).toURL().openConnection();
    connection.setRequestMethod(call.method());
    call.headers().forEach(connection::setRequestProperty);
    if (call.timeout() != null) {
      connection.setReadTimeout((int) call.timeout().toMillis());
    }
    onCancel.accept(connection::disconnect);
    if (!call.body().isEmpty()) {
      write(call, connection);
    }
    int status = connection.getResponseCode();
    InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream();
    return new Response(
        status,
        new HashMap<>(connection.getHeaderFields()),
        body == null ? InputStream.nullInputStream() : body);
  }

  @Override
  public void shutDown() {}

  private static void write(Call call, HttpURLConnection connection) throws IOException {
    connection.setDoOutput(true);
    switch (call.bodyKind()) {
      case BYTES -> {}
      case ONE_SHOT -> connection.setFixedLengthStreamingMode(call.bytes().length);
      case UNKNOWN_LENGTH -> connection.setChunkedStreamingMode(0);
    }
    try (OutputStream out = connection.getOutputStream()) {
      call.openBody().transferTo(out);
    }
  }
}
