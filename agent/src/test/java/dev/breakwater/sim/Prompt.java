package dev.breakwater.sim;

/** One call of the simulated app's. A poisoned prompt is one that the provider always fails. */
public record Prompt(String model, int tokens, boolean poisoned) {
  public static final Prompt PLAIN = new Prompt("m", 10, false);
}
