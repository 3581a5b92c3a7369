package dev.breakwater.it.cost;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.Patience;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** The rival: the cheapest sidecar that can retry. It runs on loopback, for one benchmark. */
final class HaProxy implements AutoCloseable {
  private static final String SETTINGS =
      """
      global
        maxconn 100
      defaults
        mode http
        timeout connect 5s
        timeout client 60s
        timeout server 60s
      listen hop
        bind 127.0.0.1:%d
        server mock %s
      """;

  private final int port = Forks.freePort();
  private final Process process;

  HaProxy(MockProvider behind) throws IOException {
    Path file = Path.of("target", "haproxy.cfg");
    Files.writeString(file, SETTINGS.formatted(port, behind.authority()));
    process = new ProcessBuilder("haproxy", "-db", "-f", file.toString()).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    Patience.await("HAProxy to listen")
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }

  static String version() throws IOException {
    try {
      Process asked = new ProcessBuilder("haproxy", "-v").start();
      String banner = new String(asked.getInputStream().readAllBytes(), UTF_8);
      return banner.replaceFirst("(?s).*?version ([\\d.]+).*", "$1");
    } catch (IOException missing) {
      throw new IOException("This benchmark needs haproxy on the PATH", missing);
    }
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
