package dev.breakwater.client;

/**
 * Lets an adapter call the very method that it is hooked into. The token serves one entry only: an
 * interceptor or callback further down may make an AI call of its own, which must be guarded.
 */
public final class Reentry {
  /** A JDK type, so that no thread holds on to a class of ours. */
  private static final ThreadLocal<boolean[]> TOKEN = ThreadLocal.withInitial(() -> new boolean[1]);

  /** A call of a hooked method. */
  public interface Invocation<T, E extends Exception> {
    T invoke() throws E;
  }

  private Reentry() {}

  public static <T, E extends Exception> T unhooked(Invocation<T, E> invocation) throws E {
    boolean[] token = TOKEN.get();
    token[0] = true;
    try {
      return invocation.invoke();
    } finally {
      token[0] = false;
    }
  }

  /** Whether this entry comes from an adapter. */
  public static boolean consume() {
    boolean[] token = TOKEN.get();
    boolean given = token[0];
    token[0] = false;
    return given;
  }
}
