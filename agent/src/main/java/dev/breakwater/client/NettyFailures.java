package dev.breakwater.client;

import dev.breakwater.call.Mishap;

/**
 * What Netty's exceptions mean, for all clients built on it. Each has its own copy, hence names.
 */
public final class NettyFailures {
  private static final int DEEPEST_CAUSE = 10;

  private NettyFailures() {}

  public static Mishap classify(Throwable failure) {
    if (causedBy(failure, "io.netty.handler.timeout.")) {
      return Mishap.APP_TIMEOUT;
    }
    Mishap mishap = Mishap.of(failure);
    boolean garbled = mishap == Mishap.APP_FAULT && causedBy(failure, "io.netty.handler.codec.");
    return garbled ? Mishap.BROKEN : mishap;
  }

  private static boolean causedBy(Throwable failure, String packagePrefix) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      if (cause.getClass().getName().startsWith(packagePrefix)) {
        return true;
      }
      cause = cause.getCause();
    }
    return false;
  }
}
