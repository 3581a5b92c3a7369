package dev.breakwater.it.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How long a test waits for something that should happen at once, on however busy a machine. */
public final class Patience {
  public static final Duration LIMIT = Duration.ofSeconds(30);

  private Patience() {}

  public static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .atMost(LIMIT)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
