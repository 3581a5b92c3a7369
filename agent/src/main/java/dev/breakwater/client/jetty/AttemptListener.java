package dev.breakwater.client.jetty;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Attempt;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.eclipse.jetty.client.HttpResponseException;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/** Feeds an attempt, and keeps what the app will need of its response. */
final class AttemptListener implements Response.ContentSourceListener {
  private final Attempt<AttemptListener> attempt;
  private final Request request;
  private final CompletableFuture<@Nullable String> objection = new CompletableFuture<>();
  private volatile @Nullable Response response;
  private volatile @Nullable SourceReader<?> reader;

  AttemptListener(Attempt<AttemptListener> attempt, Request request) {
    this.attempt = attempt;
    this.request = request;
  }

  Response response() {
    return requireNonNull(response);
  }

  /**
   * Known when the exchange is over: null, or why Jetty fails a response that it has read whole,
   * which it does to a 401 with no challenge.
   */
  CompletableFuture<@Nullable String> objection() {
    return objection;
  }

  @Override
  public void onContentSource(Response arrived, Content.Source source) {
    if (arrived.getStatus() == 0) {
      return;
    }
    response = arrived;
    Flow.Subscriber<List<ByteBuffer>> body =
        attempt.push(
            arrived.getStatus(),
            Translation.headers(arrived.getHeaders()),
            () -> attempt.answered(this));
    SourceReader<List<ByteBuffer>> started =
        new SourceReader<>(source, body, List::of, this::abort);
    reader = started;
    body.onSubscribe(started);
  }

  void onResult(Result result) {
    SourceReader<?> live = reader;
    Throwable failure = result.getResponseFailure();
    int status = result.getResponse().getStatus();
    boolean readWhole =
        failure instanceof HttpResponseException
            && (status == HttpStatus.UNAUTHORIZED_401
                || status == HttpStatus.PROXY_AUTHENTICATION_REQUIRED_407);
    objection.complete(failure != null && readWhole ? failure.getMessage() : null);
    if (live == null) {
      attempt.failed(result.isFailed() ? result.getFailure() : new IOException("No response"));
    } else if (failure != null && !readWhole) {
      live.fail(failure);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It only says whether there was anything to end.
  void abort() {
    request.abort(new IOException("Breakwater ended this attempt"));
  }
}
