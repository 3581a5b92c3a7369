package dev.breakwater.it.fleet;

import static dev.breakwater.it.harness.Patience.await;

import dev.breakwater.demo.mock.MockCertificate;
import dev.breakwater.it.harness.Ports;
import dev.breakwater.it.operating.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * A redis-server of the test's own on loopback, which keeps nothing across a restart. The property
 * {@code it.redis.server} names another program, such as Valkey's.
 */
public final class RedisServer implements AutoCloseable {
  private final int port = Ports.free();
  private final List<String> command = new ArrayList<>();
  private Process process;

  /** Does not start it yet. */
  public RedisServer(String... options) {
    command.addAll(List.of(program(), "--port", "" + port));
    command.addAll(List.of("--bind", "127.0.0.1", "--save", "", "--dir", "target"));
    command.addAll(List.of(options));
  }

  /** Options for a second port with the mock's certificate, which does not name 127.0.0.2. */
  static String[] tlsOn(int port, Path folder) throws IOException, GeneralSecurityException {
    List<String> trust = MockCertificate.trustOptions();
    char[] password = trust.get(1).split("=", 2)[1].toCharArray();
    var store = KeyStore.getInstance(Path.of(trust.get(0).split("=", 2)[1]).toFile(), password);
    String alias = store.aliases().nextElement();
    Path pem =
        Files.writeString(
            folder.resolve("redis.pem"),
            pem("CERTIFICATE", store.getCertificate(alias).getEncoded())
                + pem("PRIVATE KEY", store.getKey(alias, password).getEncoded()));
    return new String[] {
      "--bind",
      "127.0.0.1",
      "127.0.0.2",
      "--tls-port",
      "" + port,
      "--tls-cert-file",
      pem.toString(),
      "--tls-key-file",
      pem.toString(),
      "--tls-auth-clients",
      "no"
    };
  }

  public RedisServer start() {
    try {
      Path log = Files.createTempFile(Path.of("target"), "redis-", ".log");
      process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      await("Redis to start, by " + log)
          .until(() -> Files.readString(log).contains("Ready to accept connections"));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String url() {
    return "redis://127.0.0.1:" + port;
  }

  /** Runs redis-cli, and returns what it printed. */
  String ask(String... words) throws IOException {
    Stream<String> client = Stream.of("redis-cli", "-h", "127.0.0.1", "-p", "" + port);
    return Program.run("", Stream.concat(client, Stream.of(words)).toArray(String[]::new)).strip();
  }

  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  @Override
  public void close() {
    kill();
  }

  private static String program() {
    String other = System.getProperty("it.redis.server");
    return other != null ? other : Program.find("redis-server").toString();
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(kind, Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes), kind);
  }
}
