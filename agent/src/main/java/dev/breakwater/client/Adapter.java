package dev.breakwater.client;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Translates between one HTTP client and a guarded call, and decides nothing. An adapter is public,
 * lives in a package of its own, and has a public constructor that takes the {@code Guard}. That
 * constructor throws if the app's version of the client is not one that the adapter knows. So does
 * the lack of any class or member that the package's bytecode names: what only some versions have
 * is reached by reflection.
 */
public interface Adapter {

  /** Whether the call may be to a guarded host. Every call asks, so this allocates nothing. */
  boolean wants(Object self, @Nullable Object firstArgument) throws ReflectiveOperationException;

  /**
   * Looks at a call without touching its body, so that a fault here lets the call pass.
   *
   * @param selfAndArguments the receiver of the hooked method, then its arguments
   * @return what to run in place of the hooked method, or null to leave the call alone. Its result
   *     must not be null, and what it throws goes to the app
   */
  @Nullable Callable<?> prepare(String method, Object[] selfAndArguments)
      throws ReflectiveOperationException;

  /** Throws a client's exception as it is, which the hooked method is declared to do. */
  @SuppressWarnings("unchecked")
  static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
    throw (T) failure;
  }
}
