package dev.breakwater.boot;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries out of the app's sight.
 *
 * <p>The JVM puts an agent's jar on the app's class path, so ours shows only this class and {@code
 * Premain} there. All else lies under {@code private/}, with {@code .classdata} for {@code .class},
 * where no scanner or service loader looks. Three kinds of loader follow from that:
 *
 * <pre>
 *   platform loader  &lt;--  this loader: the core and its libraries
 *                             ^ dev.breakwater.*
 *   app's loader     &lt;--  one adapter loader for each hooked class
 * </pre>
 *
 * An adapter must extend the app's own copy of a client's types, hence its own loader. Woven code
 * finds its adapter through one generated class in {@code java.lang}, which every loader and module
 * can see, and so no loader of the app's is ever asked for a class of ours.
 */
public final class AgentLoader extends ClassLoader {
  private static final String FOLDER = "private/";
  private static @Nullable AgentLoader instance;

  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final ProtectionDomain domain = AgentLoader.class.getProtectionDomain();

  private AgentLoader() throws IOException, URISyntaxException {
    super("breakwater", getPlatformClassLoader());
    jar = new JarFile(new File(domain.getCodeSource().getLocation().toURI()), false);
  }

  /** Calls one of the ways in, {@code start} or {@code attach}. */
  static void launch(String way, @Nullable String argument, Instrumentation instrumentation)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    instance()
        .loadClass("dev.breakwater.runtime.Launch")
        .getMethod(way, String.class, Instrumentation.class)
        .invoke(null, argument, instrumentation);
  }

  static void runCommand(String[] arguments)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    instance()
        .loadClass("dev.breakwater.cli.Cli")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** An agent that is given or attached twice shares the one loader. */
  private static synchronized AgentLoader instance() throws IOException, URISyntaxException {
    if (instance == null) {
      instance = new AgentLoader();
    }
    return instance;
  }

  /** Ours first: the platform loader also finds the app's libraries when they are modules. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("java.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = open(name.replace('.', '/') + ".class")) {
        if (in == null) {
          return super.loadClass(name, resolve);
        }
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length, domain);
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    try {
      return open(name);
    } catch (IOException unreadable) {
      return null;
    }
  }

  private @Nullable InputStream open(String name) throws IOException {
    ZipEntry entry = jar.getEntry(FOLDER + name + (name.endsWith(".class") ? "data" : ""));
    return entry == null ? null : jar.getInputStream(entry);
  }
}
