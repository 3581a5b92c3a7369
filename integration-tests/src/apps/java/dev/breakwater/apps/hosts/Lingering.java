package dev.breakwater.apps.hosts;

/** Calls, waits for stdin to end, and calls again. */
public final class Lingering {
  private Lingering() {}

  public static void main(String[] args) throws Exception {
    JdkChat.main(args);
    System.in.readAllBytes();
    JdkChat.main(args);
  }
}
