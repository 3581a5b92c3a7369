package dev.breakwater.client;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One call through a client that blocks, and that cannot wake a thread when the app cancels.
 *
 * @param <R> the client's response
 */
public abstract class BlockingCall<R> implements Transport<R> {
  private volatile @Nullable AttemptMark latest;

  /** Sends one attempt and pulls its response. */
  protected abstract R exchange(Attempt<R> attempt, AttemptMark mark) throws IOException;

  /** Sends the app's request as it is, with the body that was captured. */
  protected abstract R sendUnguarded(byte[] body) throws IOException;

  protected abstract R deliver(Answer.Real<R> real) throws IOException;

  protected abstract R deliver(Answer.Local<R> local);

  /** The client's own exception for a call that the app has cancelled. */
  protected abstract IOException cancellation();

  /** Runs the call once its body is held. */
  public final R run(Guard guard, String method, Url url, Headers headers, HeldBytes held)
      throws IOException {
    byte[] body = held.toArray();
    Answer<R> answer;
    try {
      answer = guard.await(new Request(method, url, headers, body), held, this);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    if (answer instanceof Answer.Real<R> real) {
      return deliver(real);
    } else if (answer instanceof Answer.Local<R> local) {
      return deliver(local);
    } else if (answer instanceof Answer.Failed<R> failed) {
      throw Adapter.rethrow(failed.failure());
    } else if (answer instanceof Answer.Unguarded) {
      return sendUnguarded(body);
    }
    throw cancellation();
  }

  @Override
  public final void send(Attempt<R> attempt) throws IOException {
    AttemptMark mark = new AttemptMark(attempt);
    latest = mark;
    attempt.answered(exchange(attempt, mark));
  }

  @Override
  public Mishap classify(Throwable failure) {
    AttemptMark mark = latest;
    return isCancelled()
        ? Mishap.CANCELLED
        : mark == null ? Mishap.of(failure) : mark.classify(failure);
  }

  @Override
  public final boolean mustPollForCancel() {
    return true;
  }

  /**
   * The connect timeout for an attempt, in milliseconds with 0 for none. It is the only way to keep
   * the attempt's time limit in a client that has nothing to abort while it connects.
   */
  protected static int connectTimeout(Attempt<?> attempt, int own) {
    long limit = TimeUnit.NANOSECONDS.toMillis(attempt.timeLimit()) + 1;
    boolean shorter = attempt.timeLimit() > 0 && (own == 0 || limit < own);
    return shorter ? (int) Math.min(Integer.MAX_VALUE, limit) : own;
  }
}
