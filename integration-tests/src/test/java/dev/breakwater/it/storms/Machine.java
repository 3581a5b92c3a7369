package dev.breakwater.it.storms;

import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Properties;

/** What the forked apps run on. */
final class Machine {
  private Machine() {}

  static boolean hasVirtualThreads() {
    return Runtime.Version.parse(javaVersion()).feature() >= 21;
  }

  static String describe() {
    return "%d cores, %s on %s, Java %s, %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            javaVersion(),
            hasVirtualThreads() ? "calls on virtual threads" : "async calls");
  }

  private static String javaVersion() {
    try (Reader file = Files.newBufferedReader(Jvm.JAVA_HOME.resolve("release"))) {
      var release = new Properties();
      release.load(file);
      return release.getProperty("JAVA_VERSION").replace("\"", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
