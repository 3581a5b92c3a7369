package dev.breakwater.it.puppet;

import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Makes calls with one client library, the way an app would. It has a public constructor without
 * arguments, and serves many threads at once.
 */
public interface Driver {
  /** Closing the body closes the response, in the way that this client's users do. */
  record Response(int status, Map<String, List<String>> headers, InputStream body) {}

  /**
   * Makes the call and waits for the response. The calling thread belongs to this call alone, so an
   * asynchronous driver simply waits for its future or callback.
   *
   * <p>What the client reports as a failure of transport leaves here, or the body, as an {@link
   * java.io.IOException}. Anything unexpected should escape as it is.
   *
   * @param onCancel takes the action that cancels this call; the last one given counts
   */
  Response send(Call call, Consumer<Runnable> onCancel) throws Exception;

  /** Closes idle connections, but not leaked ones, and stops threads. It may be called twice. */
  void shutDown() throws Exception;
}
