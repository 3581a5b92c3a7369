package dev.breakwater.it.storms.app;

import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Virtual threads, for code that is compiled for Java 17. */
public final class VirtualThreads {
  public static final boolean AVAILABLE = Runtime.version().feature() >= 21;

  private VirtualThreads() {}

  public static Optional<ExecutorService> executor() {
    if (!AVAILABLE) {
      return Optional.empty();
    }
    try {
      var factory = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
      return Optional.of((ExecutorService) factory.invoke(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK should have virtual threads", e);
    }
  }
}
