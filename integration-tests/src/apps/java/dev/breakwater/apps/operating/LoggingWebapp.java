package dev.breakwater.apps.operating;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.nio.file.Path;

/**
 * Calls a URL under a loader of its own, made of the jars named after it. When stdin ends it drops
 * that loader, and waits for it to be collected.
 */
public final class LoggingWebapp {
  private LoggingWebapp() {}

  public static void main(String[] args) throws Exception {
    WeakReference<ClassLoader> undeployed = deployAndCall(args);
    while (undeployed.get() != null) {
      System.gc();
      Thread.sleep(100);
    }
    System.out.println("collected");
  }

  private static WeakReference<ClassLoader> deployAndCall(String[] args) throws Exception {
    var jars = new URL[args.length - 1];
    for (int i = 0; i < jars.length; i++) {
      jars[i] = Path.of(args[i + 1]).toUri().toURL();
    }
    HttpClient client = HttpClient.newHttpClient();
    try (var webapp = new URLClassLoader(jars)) {
      Thread.currentThread().setContextClassLoader(webapp);
      OneCall.chat(client, args[0]);
      Thread.currentThread().setContextClassLoader(null);
      System.in.readAllBytes();
      Reference.reachabilityFence(webapp);
      return new WeakReference<>(webapp);
    }
  }
}
