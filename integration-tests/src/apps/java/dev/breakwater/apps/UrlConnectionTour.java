package dev.breakwater.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.concurrent.Callable;
import javax.net.ssl.HttpsURLConnection;

/** Prints what an app can see of an HttpsURLConnection, in its odd corners too. */
public final class UrlConnectionTour {
  private static String origin;

  private UrlConnectionTour() {}

  public static void main(String[] arguments) throws IOException {
    origin = arguments[0];
    for (String path : new String[] {"/200", "/204", "/400", "/404", "/302"}) {
      showResponse(open(path));
    }
    showRequestRules();
    showStreamingRules();
    showCertificateCheckBeforeSending();
  }

  private static void showResponse(HttpsURLConnection connection) {
    show("error stream before the call", () -> text(connection.getErrorStream()));
    show("status", connection::getResponseCode);
    show("message", connection::getResponseMessage);
    show("status line", () -> connection.getHeaderFieldKey(0) + connection.getHeaderField(0));
    show("by null", () -> connection.getHeaderFields().get(null));
    show("last value", () -> connection.getHeaderField("X-TWICE"));
    show("type and length", () -> connection.getContentType() + connection.getContentLength());
    show("past the end", () -> connection.getHeaderField(99));
    show("url", connection::getURL);
    show("proxy", connection::usingProxy);
    show("input", () -> text(connection.getInputStream()));
    show("error", () -> text(connection.getErrorStream()));
  }

  private static void showRequestRules() throws IOException {
    HttpsURLConnection connection = open("/echo");
    show("cipher too early", connection::getCipherSuite);
    show("output unasked", open("/echo")::getOutputStream);
    attempt("line break", () -> connection.setRequestProperty("x-bad", "a\nb"));
    connection.setRequestProperty("Authorization", "Bearer hidden");
    connection.setRequestProperty("x-set", "first");
    connection.setRequestProperty("X-Set", "second");
    show("hidden header", () -> connection.getRequestProperty("Authorization"));
    show("replaced header", () -> connection.getRequestProperty("x-set"));
    connection.setDoOutput(true);
    connection.getOutputStream().write("one ".getBytes(UTF_8));
    connection.getOutputStream().write("two".getBytes(UTF_8));
    show("method", connection::getRequestMethod);
    attempt("late header", () -> connection.setRequestProperty("x-late", "1"));
    attempt("late method", () -> connection.setRequestMethod("PUT"));
    show("status", connection::getResponseCode);
    show("peer", connection::getPeerPrincipal);
    show("cipher", connection::getCipherSuite);
    show("echo", () -> text(connection.getInputStream()));
    show("late output", connection::getOutputStream);
  }

  private static void showStreamingRules() throws IOException {
    HttpsURLConnection tooShort = open("/200");
    OutputStream out = withFixedLength(tooShort, 4);
    out.write(new byte[2]);
    attempt("too few bytes", out::close);

    OutputStream other = withFixedLength(open("/200"), 4);
    attempt("too many bytes", () -> other.write(new byte[5]));

    HttpsURLConnection rejected = open("/401");
    withFixedLength(rejected, 1).write('x');
    show("rejected", rejected::getInputStream);
    show("status", rejected::getResponseCode);
  }

  private static void showCertificateCheckBeforeSending() throws IOException {
    HttpsURLConnection connection = open("/echo");
    connection.setDoOutput(true);
    connection.connect();
    show("certificates", () -> connection.getServerCertificates().length);
    connection.getOutputStream().write("checked".getBytes(UTF_8));
    show("echo", () -> text(connection.getInputStream()));
  }

  private static HttpsURLConnection open(String path) throws IOException {
    return (HttpsURLConnection) URI.create(origin + path).toURL().openConnection();
  }

  private static OutputStream withFixedLength(HttpsURLConnection connection, int length)
      throws IOException {
    connection.setDoOutput(true);
    connection.setFixedLengthStreamingMode(length);
    return connection.getOutputStream();
  }

  private static String text(InputStream in) throws IOException {
    try (in) {
      return in == null ? null : new String(in.readAllBytes(), UTF_8);
    }
  }

  private interface Action {
    void run() throws IOException;
  }

  private static void attempt(String what, Action action) {
    show(
        what,
        () -> {
          action.run();
          return "done";
        });
  }

  private static void show(String what, Callable<?> look) {
    try {
      System.out.println(what + ": " + look.call());
    } catch (Exception failure) {
      System.out.println(what + " throws " + failure);
    }
  }
}
