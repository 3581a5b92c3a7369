package dev.breakwater.call;

import java.io.IOException;
import java.net.SocketTimeoutException;

/**
 * An adapter's side of one call: how to send through the app's own client.
 *
 * @param <R> whatever the adapter needs to hand a response over, usually the client's own response
 */
public interface Transport<R> {

  /**
   * Sends {@link Attempt#request}, and ends by calling {@link Attempt#answered} or {@link
   * Attempt#failed}. Under {@link Guard#await} it may block until then; under {@link Guard#start}
   * it must return at once. An exception from here counts as a call to {@code failed}.
   */
  void send(Attempt<R> attempt) throws Exception;

  default Mishap classify(Throwable failure) {
    return Mishap.of(failure);
  }

  /** The time that the app gives this call, in nanoseconds from now; 0 if it sets no limit. */
  default long timeout() {
    return 0;
  }

  /** True for a client that cannot announce a cancel, so that a waiting call has to keep asking. */
  default boolean mustPollForCancel() {
    return false;
  }

  default boolean isCancelled() {
    return false;
  }

  /** Whether this call, by waiting, keeps a slot for which other calls queue inside the client. */
  default boolean holdsUpOtherCalls() {
    return false;
  }

  /** The client's own exception for a timeout. */
  default IOException timeoutException(String message) {
    return new SocketTimeoutException(message);
  }
}
