package dev.breakwater.apps.hosts;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** Makes the JVM's first calls from a loader of their own, and waits for it to be collected. */
public final class Throwaway {
  private Throwaway() {}

  /** Leaves every trace by which a new thread can come to hold a loader. */
  public static final class Plugin implements Consumer<HttpClient> {
    private static final ThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();

    @Override
    public void accept(HttpClient client) {
      Thread thread = Thread.currentThread();
      ClassLoader before = thread.getContextClassLoader();
      thread.setContextClassLoader(Plugin.class.getClassLoader());
      INHERITED.set(this);
      try {
        System.out.println(new JdkChat(client).callAsync());
        System.out.println(new JdkChat(client).call());
      } catch (Exception e) {
        throw new IllegalStateException(e);
      } finally {
        INHERITED.remove();
        thread.setContextClassLoader(before);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    // The client's own threads must not be born in the plugin.
    var threads = (ThreadPoolExecutor) Executors.newFixedThreadPool(2);
    threads.prestartAllCoreThreads();
    HttpClient client = HttpClient.newBuilder().executor(threads).build();
    Garbage.awaitCollection(runPlugin(client));
    System.out.println(new JdkChat(client).call());
    threads.shutdown();
  }

  @SuppressWarnings("unchecked") // Plugin is such a consumer.
  private static Reference<?> runPlugin(HttpClient client) throws Exception {
    URL[] classes = {Throwaway.class.getProtectionDomain().getCodeSource().getLocation()};
    try (var loader = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
      Object plugin = loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
      ((Consumer<HttpClient>) plugin).accept(client);
      return new WeakReference<>(loader);
    }
  }
}
