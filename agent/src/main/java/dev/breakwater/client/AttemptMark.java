package dev.breakwater.client;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.dialect.Rewrite;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Goes with one attempt into the client, where further hooks find it: one that keeps the client
 * from resending, and one at the wire. Each hook has a loader of its own, so this is all they
 * share.
 */
public final class AttemptMark {
  /** The mark's name among the attributes of a request. */
  public static final String ATTRIBUTE = "dev.breakwater.attempt";

  private static final Set<String> OF_THE_CONNECTION =
      Set.of(
          "host",
          "connection",
          "expect",
          "content-length",
          "content-encoding",
          "transfer-encoding",
          "proxy-authorization",
          "proxy-connection");

  private static final ThreadLocal<@Nullable AttemptMark> ON_THREAD = new ThreadLocal<>();

  private final boolean keepsClientRetries;
  private final @Nullable Request foreign;
  private volatile boolean sent;
  private @Nullable Runnable disconnect;
  private boolean disconnected;

  public AttemptMark(Attempt<?> attempt) {
    this.keepsClientRetries = attempt.keepsClientRetries();
    this.foreign = attempt.isForeign() ? attempt.request() : null;
  }

  /** The mark of the attempt that this thread is making {@link #during}. */
  public static @Nullable AttemptMark onThisThread() {
    return ON_THREAD.get();
  }

  /** For a blocking client whose requests have no attributes. */
  public <T> T during(Reentry.Invocation<T, IOException> exchange) throws IOException {
    AttemptMark outer = ON_THREAD.get();
    ON_THREAD.set(this);
    try {
      return exchange.invoke();
    } finally {
      ON_THREAD.set(outer);
    }
  }

  public boolean keepsClientRetries() {
    return keepsClientRetries;
  }

  public boolean isForeign() {
    return foreign != null;
  }

  /** There is a connection, and the request is about to be written to it. */
  public void sending() {
    sent = true;
  }

  public boolean isSent() {
    return sent;
  }

  /** Says how to drop the attempt's connection. It runs at once if that has been asked for. */
  public void onDisconnect(Runnable action) {
    boolean due;
    synchronized (this) {
      disconnect = action;
      due = disconnected;
    }
    if (due) {
      action.run();
    }
  }

  public void disconnect() {
    Runnable action;
    synchronized (this) {
      disconnected = true;
      action = disconnect;
    }
    if (action != null) {
      action.run();
    }
  }

  /**
   * The headers for a foreign attempt, without what the client has added of the app's secrets. If a
   * redirect has led to another origin, the attempt's own key stays behind too.
   */
  public List<Map.Entry<String, String>> headersFor(Url origin, Headers found) {
    List<Map.Entry<String, String>> kept = new ArrayList<>();
    BiConsumer<String, String> keep = (name, value) -> kept.add(Map.entry(name, value));
    Headers meant =
        foreign != null && foreign.url().sameOrigin(origin)
            ? foreign.headers()
            : Headers.of(List.of());
    meant.forEach(keep);
    found.forEach(
        (name, value) -> {
          boolean harmless =
              OF_THE_CONNECTION.contains(name.toLowerCase(Locale.ROOT)) || Rewrite.travels(name);
          if (harmless && meant.first(name) == null) {
            keep.accept(name, value);
          }
        });
    return kept;
  }

  /** The target in a foreign attempt's request line, without a query that the client has added. */
  public String targetFor(Url origin, String found) {
    int mark = found.indexOf('?');
    if (foreign == null || mark < 0 || !foreign.url().sameOrigin(origin)) {
      return found;
    }
    Url meant = foreign.url();
    String place = found.substring(0, mark);
    if (!place.endsWith(meant.path())) {
      return found;
    }
    return meant.query() == null ? place : place + "?" + meant.query();
  }

  /** What a failure means, now that it is known whether the request left. */
  public Mishap classify(Throwable failure) {
    Mishap mishap = failure instanceof IOException ? Mishap.of(failure) : Mishap.APP_FAULT;
    return switch (mishap) {
      case NOT_SENT -> sent ? Mishap.BROKEN : mishap;
      case APP_TIMEOUT -> sent ? mishap : Mishap.NOT_SENT;
      case BROKEN -> sent ? mishap : isOfTheNetwork(failure) ? Mishap.NOT_SENT : Mishap.APP_FAULT;
      case UNTRUSTED, CANCELLED, APP_FAULT -> mishap;
    };
  }

  private static boolean isOfTheNetwork(Throwable failure) {
    return Mishap.causedBy(failure, SocketException.class)
        || Mishap.causedBy(failure, ClosedChannelException.class)
        || Mishap.causedBy(failure, EOFException.class)
        || Mishap.causedBy(failure, SSLException.class);
  }
}
