package dev.breakwater.client.apache5;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.http.Request;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpStreamResetException;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.jspecify.annotations.Nullable;

/** Sends each attempt as a call of its own. The app's consumer sees none of them. */
final class AsyncTransport implements Transport<ResponseHead> {
  private final CloseableHttpAsyncClient client;
  private final HttpRequest request;
  private final @Nullable AsyncEntityProducer appBody;
  private final AsyncExecChain.Scope scope;
  private volatile @Nullable AttemptMark latest;

  /** By this type the adapter knows an attempt when it comes past the hook. */
  static final class Outgoing extends BasicHttpRequest {
    private static final long serialVersionUID = 1;

    final transient AttemptMark mark;

    Outgoing(String method, AttemptMark mark) {
      super(method, "/");
      this.mark = mark;
    }
  }

  AsyncTransport(
      CloseableHttpAsyncClient client,
      HttpRequest request,
      @Nullable AsyncEntityProducer appBody,
      AsyncExecChain.Scope scope) {
    this.client = client;
    this.request = request;
    this.appBody = appBody;
    this.scope = scope;
  }

  @Override
  public void send(Attempt<ResponseHead> attempt) {
    AttemptMark mark = new AttemptMark(attempt);
    latest = mark;
    Request meant = attempt.request();
    boolean rewritten = attempt.isRewritten();
    Outgoing outgoing = new Outgoing(request.getMethod(), mark);
    Translation.copy(request, outgoing);
    if (rewritten) {
      Translation.rewrite(outgoing, meant.url(), meant.headers());
    }
    AttemptConsumer consumer = new AttemptConsumer(attempt, mark);
    consumer.belongsTo(
        client.execute(
            rewritten ? Translation.target(meant.url()) : scope.route.getTargetHost(),
            new BasicRequestProducer(outgoing, ReplayProducer.of(appBody, meant.body(), rewritten)),
            consumer,
            null,
            Attempts.contextFor(mark, scope.clientContext),
            consumer));
    attempt.onAbort(consumer::cancel);
  }

  @Override
  public Mishap classify(Throwable failure) {
    AttemptMark mark = latest;
    if (mark == null || Attempts.isOwnComplaint(failure)) {
      return Mishap.APP_FAULT;
    }
    // Over HTTP/2 the response timeout comes as a reset, told apart only by its words.
    if (failure instanceof HttpStreamResetException
        && String.valueOf(failure.getMessage()).startsWith("Timeout due to inactivity")) {
      return Mishap.APP_TIMEOUT;
    }
    boolean stale = failure instanceof ConnectionClosedException && !mark.isSent();
    return stale ? Mishap.NOT_SENT : mark.classify(failure);
  }
}
