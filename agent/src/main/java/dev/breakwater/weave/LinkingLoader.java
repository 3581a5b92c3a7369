package dev.breakwater.weave;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Defines one package of ours against an app's libraries. The rest of the agent comes from the
 * agent's loader and all else from the app's, so that the two never mix their libraries.
 */
public final class LinkingLoader extends ClassLoader {
  private static final ClassLoader AGENT = LinkingLoader.class.getClassLoader();

  static {
    registerAsParallelCapable();
  }

  private final String ownPackage;

  /** Defines the package that the named class is in. A null loader is the JVM's own. */
  public LinkingLoader(String className, @Nullable ClassLoader app) {
    super("breakwater-link", app == null ? getPlatformClassLoader() : app);
    this.ownPackage = className.substring(0, className.lastIndexOf('.') + 1);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!defines(name)) {
      return (name.startsWith("dev.breakwater.") ? AGENT : getParent()).loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  boolean defines(String name) {
    return name.startsWith(ownPackage);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = bytesOf(name);
    return defineClass(name, bytes, 0, bytes.length, LinkingLoader.class.getProtectionDomain());
  }

  static byte[] bytesOf(String name) throws ClassNotFoundException {
    try (InputStream in = AGENT.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      return in.readAllBytes();
    } catch (IOException unreadable) {
      throw new ClassNotFoundException(name, unreadable);
    }
  }
}
