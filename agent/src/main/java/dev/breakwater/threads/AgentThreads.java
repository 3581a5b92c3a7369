package dev.breakwater.threads;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes threads that keep neither the JVM nor the class loader of their creator alive. */
public final class AgentThreads implements ThreadFactory {
  static final long IDLE_SECONDS = 5;

  private final String name;

  public AgentThreads(String purpose) {
    this.name = "breakwater-" + purpose;
  }

  /** For the rare task that blocks on the app, such as reading its request body from a stream. */
  public static Executor blocking() {
    return Blocking.POOL;
  }

  @Override
  @SuppressWarnings("removal") // Before Java 24 a thread otherwise holds on to its creator's stack.
  public Thread newThread(Runnable task) {
    // No lambda, since this can run before the app's main.
    return AccessController.doPrivileged(
        new PrivilegedAction<Thread>() {
          @Override
          public Thread run() {
            return create(task);
          }
        });
  }

  private Thread create(Runnable task) {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    Thread thread = new Thread(group, task, name, 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    thread.setContextClassLoader(AgentThreads.class.getClassLoader());
    return thread;
  }

  private static final class Blocking {
    static final Executor POOL =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new AgentThreads("io"));
  }
}
