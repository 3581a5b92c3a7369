package dev.breakwater.client.urlconnection;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * The state behind a facade. Nothing is sent until the app first needs the response; that runs the
 * call, whose outcome is kept. A request that cannot be held goes <em>direct</em> instead: over one
 * real connection, unguarded.
 */
final class Conversation {
  private final Guard guard;
  private final Facade app;
  private final Blueprint blueprint;

  /** No monitor, which would pin a virtual thread for the whole call. */
  private final ReentrantLock lock = new ReentrantLock();

  private @Nullable RequestStream output;
  private @Nullable Exception failure;
  private volatile @Nullable Reply reply;
  private volatile @Nullable HttpURLConnection direct;
  private volatile @Nullable UrlCall call;
  private volatile boolean disconnected;

  Conversation(Guard guard, Facade app, Blueprint blueprint) {
    this.guard = guard;
    this.app = app;
    this.blueprint = blueprint;
  }

  void connect() {
    app.markConnected(app.settings().getRequestMethod());
  }

  /** Takes no lock, as it is how another thread cancels. */
  void disconnect() {
    disconnected = app.isConnected();
    UrlCall running = call;
    if (running != null) {
      running.cancel();
    }
    HttpURLConnection real = direct;
    if (real != null) {
      real.disconnect();
    }
  }

  OutputStream outputStream() throws IOException {
    if (!app.settings().getDoOutput()) {
      throw new ProtocolException(
          "cannot write to a URLConnection if doOutput=false - call setDoOutput(true)");
    } else if (reply != null) {
      throw new ProtocolException("Cannot write output after reading input.");
    } else if (output != null) {
      return output;
    }
    String method = app.settings().getRequestMethod();
    app.markConnected(method.equals("GET") ? "POST" : method);
    HeldBytes held = direct != null ? null : guard.bufferFor(blueprint.place(), app.fixedLength());
    if (held == null) {
      return direct().getOutputStream();
    }
    output = new RequestStream(held, app.fixedLength(), this::direct);
    return output;
  }

  InputStream inputStream() throws IOException {
    return reply().inputStream();
  }

  @Nullable InputStream errorStream() {
    Reply known = reply;
    return known == null ? null : known.errorStream();
  }

  /** Null if the call fails, as the methods for headers cannot say why. */
  <T> @Nullable T fromHead(Function<ResponseHead, @Nullable T> part) {
    try {
      return part.apply(reply().head());
    } catch (IOException keptForTheNextRead) {
      return null;
    }
  }

  Map<String, List<String>> headerFields() {
    Map<String, List<String>> fields = fromHead(ResponseHead::byName);
    return fields == null ? Map.of() : fields;
  }

  URL url() {
    Reply known = reply;
    return known == null ? blueprint.url() : known.url();
  }

  boolean usingProxy() {
    Reply known = reply;
    return known == null ? blueprint.model().usingProxy() : known.proxied();
  }

  /** An app that checks the certificate before it sends must send over that very connection. */
  SSLSession session() {
    Reply known = reply;
    SSLSession session = known == null ? null : known.session();
    if (known == null && failure == null && app.isConnected()) {
      try {
        direct().connect();
        session = Reply.sessionOf(direct());
      } catch (IOException refused) {
        failure = refused;
      }
    }
    if (session == null) {
      throw new IllegalStateException("connection not yet open", failure);
    }
    return session;
  }

  private Reply reply() throws IOException {
    lock.lock();
    try {
      if (failure != null) {
        throw Adapter.rethrow(failure);
      }
      Reply known = reply;
      if (known == null) {
        known = run();
        reply = known;
      }
      return known;
    } catch (IOException | RuntimeException thrown) {
      failure = thrown;
      throw thrown;
    } finally {
      lock.unlock();
    }
  }

  private Reply run() throws IOException {
    connect();
    if (output != null) {
      output.close();
    }
    Url place = blueprint.place();
    HeldBytes held = output != null ? output.held() : guard.bufferFor(place, 0);
    if (direct != null
        || held == null
        || !app.settings().getDoInput()
        || Intent.leftAlone(place.path(), blueprint.headers())) {
      return Reply.of(direct());
    }
    UrlCall started = new UrlCall(blueprint, output != null, () -> Reply.of(direct()));
    call = started;
    if (disconnected) {
      started.cancel();
    }
    try {
      return started.run(
          guard, app.settings().getRequestMethod(), place, blueprint.headers(), held);
    } finally {
      if (output != null) {
        output.release();
      }
    }
  }

  private HttpURLConnection direct() throws IOException {
    HttpURLConnection real = direct;
    if (real == null) {
      real = blueprint.open();
      direct = real;
      if (output != null) {
        output.spillInto(real.getOutputStream());
      }
    }
    return real;
  }
}
