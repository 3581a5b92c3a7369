package dev.breakwater.it.storms.app;

import java.io.Serializable;

/**
 * One call that a storm makes.
 *
 * @param due seconds from the start of the storm
 * @param tokens about how long its prompt is
 */
public record Ask(int id, double due, Kind kind, int tokens, boolean stream)
    implements Serializable {

  public enum Kind {
    ORDINARY,
    /** Singled out by the storm: part of a burst, say, or a prompt that the provider chokes on. */
    MARKED,
    /** Asks for another model of the same provider. */
    SIBLING,
    /** Goes straight to the spare provider, to show how fast that is by itself. */
    DIRECT,
    /** A request to the app that needs a worker, but no provider. */
    LOCAL
  }

  private static final String ID_PREFIX = "call ";

  public String model() {
    return kind == Kind.SIBLING ? "sibling" : "main";
  }

  /** Distinct for each call, and four characters to the token. */
  public String prompt() {
    return ID_PREFIX + id + ":" + " sea".repeat(tokens);
  }

  public static int idOf(String prompt) {
    return Integer.parseInt(prompt, ID_PREFIX.length(), prompt.indexOf(':'), 10);
  }
}
