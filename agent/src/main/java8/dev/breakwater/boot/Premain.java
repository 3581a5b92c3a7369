package dev.breakwater.boot;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;

/** The JVM's ways in. It is compiled for Java 8, so that it can decline an old JVM politely. */
public final class Premain {
  private static final int OLDEST_JAVA = 17;

  private Premain() {}

  public static void premain(String argument, Instrumentation instrumentation) {
    launch("start", argument, instrumentation);
  }

  public static void agentmain(String argument, Instrumentation instrumentation) {
    launch("attach", argument, instrumentation);
  }

  public static void main(String[] arguments) throws Exception {
    if (!isJavaRecentEnough("")) {
      System.exit(1);
    }
    AgentLoader.runCommand(arguments);
  }

  private static void launch(String way, String argument, Instrumentation instrumentation) {
    // Whatever escapes from premain aborts the JVM.
    try {
      if (isJavaRecentEnough(": the app runs unguarded")) {
        AgentLoader.launch(way, argument, instrumentation);
      }
    } catch (Throwable failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      System.err.println("[breakwater] ERROR could not start, the app runs unguarded: " + cause);
    }
  }

  private static boolean isJavaRecentEnough(String otherwise) {
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA) {
      System.err.println(
          "[breakwater] WARN needs Java "
              + OLDEST_JAVA
              + " or newer, and this is "
              + version
              + otherwise);
      return false;
    }
    return true;
  }
}
