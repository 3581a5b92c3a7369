package dev.breakwater.client.okhttp;

import dev.breakwater.call.Attempt;
import dev.breakwater.client.Reentry;
import java.io.IOException;
import java.net.ProtocolException;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Response;

/**
 * Keeps OkHttp's retry step from resending one attempt. That step also follows redirects, answers
 * challenges and tries further addresses, so it has to run; but what it would resend passes it in
 * disguise. The one resend left to it replaces a pooled connection that may have gone stale, which
 * the app can count on even where the agent has no attempt to spare.
 *
 * <p>OkHttp runs all steps on one thread.
 */
final class Resends {
  private static final int NEVER_RESENT = 500;

  /** OkHttp does not recover from this type. */
  private static final class Disguised extends ProtocolException {
    private static final long serialVersionUID = 1;

    private final IOException failure;

    Disguised(IOException failure) {
      this.failure = failure;
    }
  }

  private enum Recovery {
    UNUSED,
    UNDER_WAY,
    USED
  }

  private final Internals internals;
  private final Attempt<?> attempt;
  private Recovery recovery = Recovery.UNUSED;
  private boolean sent;
  private boolean sentOnPooledConnection;
  private int disguisedStatus;
  private volatile boolean aborted;

  Resends(Internals internals, Attempt<?> attempt) {
    this.internals = internals;
    this.attempt = attempt;
  }

  void abort() {
    aborted = true;
  }

  /** Takes the disguise off what the retry step hands back. */
  Response aboveRetryStep(Reentry.Invocation<Response, IOException> retryStep) throws IOException {
    try {
      Response response = retryStep.invoke();
      return disguisedStatus == 0 ? response : response.newBuilder().code(disguisedStatus).build();
    } catch (Disguised disguised) {
      throw disguised.failure;
    }
  }

  Response belowRetryStep(Interceptor.Chain chain) throws IOException {
    if (attempt.keepsClientRetries()) {
      return chain.proceed(chain.request());
    }
    sent = false;
    Response response;
    try {
      response = chain.proceed(chain.request());
    } catch (IOException failure) {
      boolean mayBeStale =
          sent && sentOnPooledConnection && attempt.isReplayable() && recovery == Recovery.UNUSED;
      if (aborted || (sent && !mayBeStale)) {
        throw new Disguised(failure);
      }
      recovery = mayBeStale ? Recovery.UNDER_WAY : recovery;
      throw failure;
    }
    if (response.code() != 408 && response.code() != 503) {
      return response;
    }
    disguisedStatus = response.code();
    return response.newBuilder().code(NEVER_RESENT).build();
  }

  void atTheWire(Connection connection) throws IOException {
    boolean pooled = internals.hasServed(connection);
    if (recovery == Recovery.UNDER_WAY) {
      // OkHttp would send on each idle connection in turn. Closed, they fail with nothing sent.
      if (pooled && connection.protocol() == Protocol.HTTP_1_1) {
        connection.socket().close();
        return;
      }
      recovery = Recovery.USED;
      attempt.resentByClient();
    }
    sent = true;
    sentOnPooledConnection = pooled;
  }
}
