package dev.breakwater.demo.mock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;

/** A self-signed certificate for loopback, made once per JVM so that no key is checked in. */
public final class MockCertificate {
  private static final String PASSWORD = "loopback";
  private static final Path STORE = generate();

  private MockCertificate() {}

  /** The options that make another JVM trust this JVM's mock providers. */
  public static List<String> trustOptions() {
    return List.of(
        "-Djavax.net.ssl.trustStore=" + STORE, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
  }

  static KeyManagerFactory keys() throws IOException, GeneralSecurityException {
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(STORE.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    return keys;
  }

  private static Path generate() {
    try {
      Path directory = Files.createTempDirectory("mock-provider");
      Path store = directory.resolve("loopback.p12");
      directory.toFile().deleteOnExit();
      store.toFile().deleteOnExit();
      var command = new ArrayList<String>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-validity", "2"));
      command.addAll(List.of("-dname", "CN=localhost", "-ext", "san=dns:localhost,ip:127.0.0.1"));
      command.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
      Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
      String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
      if (keytool.onExit().join().exitValue() != 0) {
        throw new IOException(output);
      }
      return store;
    } catch (IOException e) {
      throw new IllegalStateException("keytool could not make the mock's certificate", e);
    }
  }
}
