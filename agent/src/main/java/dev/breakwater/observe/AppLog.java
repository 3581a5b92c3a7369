package dev.breakwater.observe;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.breakwater.config.LogLevel;
import dev.breakwater.log.Log;
import dev.breakwater.threads.AgentThreads;
import dev.breakwater.weave.LinkingLoader;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/**
 * Writes the log through the app's SLF4J where that has a provider, and else to stderr.
 *
 * <p>Lines are written by a thread of their own, so a slow appender holds up nothing else. That
 * thread ends when idle, and with it go any thread-locals by which a logger would pin a webapp.
 */
final class AppLog implements Log.Sink {
  private static final int MOST_QUEUED = 1_000;
  private static final String SINK = "dev.breakwater.observe.slf4j.Slf4jSink";

  private final Supplier<ClassLoader> appLoader;
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          1,
          SECONDS,
          new LinkedBlockingQueue<>(MOST_QUEUED),
          new AgentThreads("log"),
          new ThreadPoolExecutor.DiscardOldestPolicy());

  /** Each sink hangs on its own copy of SLF4J, and goes when that does. */
  private final ClassValue<Log.Sink> sinks =
      new ClassValue<>() {
        @Override
        protected Log.Sink computeValue(Class<?> loggerFactory) {
          return link(loggerFactory.getClassLoader());
        }
      };

  AppLog(Supplier<ClassLoader> appLoader) {
    this.appLoader = appLoader;
    writer.allowCoreThreadTimeOut(true);
  }

  @Override
  public void write(LogLevel level, String message) {
    writer.execute(() -> deliver(level, message));
  }

  /** Waits for the lines so far, though never long enough to hold up a JVM that is ending. */
  void flush() {
    CompletableFuture.runAsync(() -> {}, writer).completeOnTimeout(null, 2, SECONDS).join();
  }

  private void deliver(LogLevel level, String message) {
    try {
      Class<?> factory = Class.forName("org.slf4j.LoggerFactory", false, appLoader.get());
      sinks.get(factory).write(level, message);
    } catch (ClassNotFoundException | RuntimeException | LinkageError unusable) {
      Log.toStderr(level, message);
    }
  }

  private static Log.Sink link(ClassLoader slf4j) {
    try {
      return hasProvider(slf4j)
          ? new LinkingLoader(SINK, slf4j)
              .loadClass(SINK)
              .asSubclass(Log.Sink.class)
              .getConstructor()
              .newInstance()
          : Log::toStderr;
    } catch (ReflectiveOperationException | ServiceConfigurationError unusable) {
      return Log::toStderr;
    }
  }

  /** Looks as SLF4J would. With no provider it would print a warning, and drop every line. */
  private static boolean hasProvider(ClassLoader slf4j) {
    try {
      Class<?> provider = Class.forName("org.slf4j.spi.SLF4JServiceProvider", false, slf4j);
      return System.getProperty("slf4j.provider") != null
          || ServiceLoader.load(provider, slf4j).stream().findAny().isPresent();
    } catch (ClassNotFoundException olderThanTwo) {
      return slf4j.getResource("org/slf4j/impl/StaticLoggerBinder.class") != null;
    }
  }
}
