package dev.breakwater.boot;

import java.lang.instrument.Instrumentation;

/** The JVM's way in. It is compiled for Java 8, so that it can decline an old JVM politely. */
public final class Premain {
  private static final int OLDEST_JAVA = 17;

  private Premain() {}

  public static void premain(String argument, Instrumentation instrumentation) {
    // Whatever escapes from here aborts the JVM.
    try {
      if (isJavaRecentEnough()) {
        AgentLoader.start(argument, instrumentation);
      }
    } catch (Throwable failure) {
      System.err.println("[breakwater] ERROR could not start, the app runs unguarded: " + failure);
    }
  }

  private static boolean isJavaRecentEnough() {
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA) {
      System.err.println(
          "[breakwater] WARN needs Java "
              + OLDEST_JAVA
              + " or newer, and this is "
              + version
              + ": the app runs unguarded");
      return false;
    }
    return true;
  }
}
