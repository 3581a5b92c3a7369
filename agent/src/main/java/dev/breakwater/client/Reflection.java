package dev.breakwater.client;

/**
 * Uses members that an adapter has looked up and opened. Opening them has to stay with the adapter,
 * since a client on the module path is open to the adapter's module alone.
 */
public final class Reflection {

  /** A use that can fail only through a fault of the agent's. */
  public interface Access<T> {
    T run() throws ReflectiveOperationException;
  }

  private Reflection() {}

  public static <T> T access(Access<T> access) {
    try {
      return access.run();
    } catch (ReflectiveOperationException unexpected) {
      throw new IllegalStateException("Breakwater cannot reach into the HTTP client", unexpected);
    }
  }
}
