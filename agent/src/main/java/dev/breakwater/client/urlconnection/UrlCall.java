package dev.breakwater.client.urlconnection;

import static java.util.Objects.requireNonNullElseGet;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.BlockingCall;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.URL;

/** One call behind a facade. Each attempt is a fresh real connection, in the app's own mode. */
final class UrlCall extends BlockingCall<Reply> {
  private final Blueprint blueprint;
  private final boolean hasBody;
  private final Reentry.Invocation<Reply, IOException> unguarded;
  private volatile boolean cancelled;
  private volatile Runnable onCancel = () -> {};

  UrlCall(Blueprint blueprint, boolean hasBody, Reentry.Invocation<Reply, IOException> unguarded) {
    this.blueprint = blueprint;
    this.hasBody = hasBody;
    this.unguarded = unguarded;
  }

  /** May be called from any thread. */
  void cancel() {
    cancelled = true;
    onCancel.run();
  }

  @Override
  protected Reply exchange(Attempt<Reply> attempt, AttemptMark mark) throws IOException {
    HttpURLConnection real = open(attempt);
    abortWith(attempt, mark::disconnect);
    real.connect();
    mark.sending();
    Reply reply = mark.during(() -> send(real, attempt.request().body()));
    LiveBody body =
        new LiveBody(requireNonNullElseGet(reply.body(), InputStream::nullInputStream), mark);
    abortWith(attempt, body::close);
    attempt.pull(reply.head().status(), reply.head().headers(), body);
    // The app must find its own URL there, and never one with a key from the settings.
    return attempt.isRewritten() ? reply.with(reply.head(), reply.body(), blueprint.url()) : reply;
  }

  @Override
  protected Reply sendUnguarded(byte[] body) throws IOException {
    return unguarded.invoke();
  }

  @Override
  protected Reply deliver(Answer.Real<Reply> real) throws IOException {
    Reply reply = real.response();
    InputStream body = reply.body() == null ? null : real.stream();
    if (body == null) {
      real.stream().close();
    }
    cancelWith(() -> real.abort(cancellation()));
    return reply.with(reply.head().with(real.headers()), body, reply.url());
  }

  @Override
  protected Reply deliver(Answer.Local<Reply> local) {
    ResponseHead head = ResponseHead.of(local.status(), local.headers());
    return new Reply(head, local.stream(), blueprint.url(), false, null, null);
  }

  @Override
  protected IOException cancellation() {
    return new SocketException("Socket closed");
  }

  /** The JDK reports a redirect loop and a misused connection as faults of protocol. */
  @Override
  public Mishap classify(Throwable failure) {
    return failure instanceof ProtocolException ? Mishap.APP_FAULT : super.classify(failure);
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  private HttpURLConnection open(Attempt<Reply> attempt) throws IOException {
    Request meant = attempt.request();
    HttpURLConnection real =
        attempt.isRewritten()
            ? blueprint.open(new URL(meant.url().full()), meant.headers(), meant.body().length)
            : blueprint.open();
    if (attempt.isForeign()) {
      blueprint.makeForeign(real);
    }
    real.setConnectTimeout(connectTimeout(attempt, real.getConnectTimeout()));
    return real;
  }

  private Reply send(HttpURLConnection real, byte[] body) throws IOException {
    if (hasBody) {
      try (OutputStream out = real.getOutputStream()) {
        out.write(body);
      }
    }
    return Reply.of(real);
  }

  private void abortWith(Attempt<Reply> attempt, Runnable action) {
    attempt.onAbort(action);
    cancelWith(action);
  }

  private void cancelWith(Runnable action) {
    onCancel = action;
    if (cancelled) {
      action.run();
    }
  }
}
