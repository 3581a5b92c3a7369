package dev.breakwater.log;

import dev.breakwater.config.LogLevel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The agent's log. Callers pass no key, prompt, answer or provider's error text. */
public final class Log {
  private static final int MOST_FAULTS = 100;
  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();
  private static volatile LogLevel threshold = LogLevel.INFO;
  private static volatile @Nullable Sink sink;

  /** Where lines go. */
  public interface Sink {
    void write(LogLevel level, String message);
  }

  private Log() {}

  public static void setLevel(LogLevel level) {
    threshold = level;
  }

  /** Takes over from stderr. Any thread may log under any lock, so the sink must not block. */
  public static void redirect(Sink other) {
    sink = other;
  }

  public static void debug(String message) {
    write(LogLevel.DEBUG, message);
  }

  public static void info(String message) {
    write(LogLevel.INFO, message);
  }

  public static void warn(String message) {
    write(LogLevel.WARN, message);
  }

  public static void error(String message) {
    write(LogLevel.ERROR, message);
  }

  /**
   * Reports a bug in the agent, once for each place. Its message may quote a request, so is left
   * out.
   */
  public static void fault(Throwable bug) {
    StackTraceElement[] trace = bug.getStackTrace();
    String what = bug.getClass().getName() + (trace.length == 0 ? "" : " at " + trace[0]);
    if (REPORTED.size() < MOST_FAULTS && REPORTED.add(what)) {
      error("internal fault, calls go on: " + what);
    }
  }

  public static void write(LogLevel level, String message) {
    if (level.compareTo(threshold) >= 0) {
      Sink current = sink;
      if (current == null) {
        toStderr(level, message);
      } else {
        current.write(level, message);
      }
    }
  }

  public static void toStderr(LogLevel level, String message) {
    System.err.println("[breakwater] " + level + " " + message);
  }
}
