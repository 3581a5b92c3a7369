package dev.breakwater.it.cost;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** JVMs as production runs them, without the harness's options for a quick start. */
final class Forks {
  static final List<Path> OWN_CLASSES = List.of(Path.of("target", "test-classes").toAbsolutePath());

  private static final Duration LIMIT = Duration.ofMinutes(10);

  private Forks() {}

  static Jvm jvm(String name) {
    return new Jvm(name).options("-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC");
  }

  /** Runs a JVM to its successful end, and returns what it printed. */
  static List<String> output(Jvm jvm, String... arguments) {
    try (Fork fork = jvm.start(arguments)) {
      if (fork.awaitExit(LIMIT) != 0) {
        throw new IllegalStateException("A benchmark failed in " + fork);
      }
      return fork.stdout().lines().toList();
    }
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
