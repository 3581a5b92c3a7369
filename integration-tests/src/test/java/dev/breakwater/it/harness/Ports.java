package dev.breakwater.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Ports for a fork to listen on. */
public final class Ports {
  private Ports() {}

  /** From below the range that the system hands out, so that no connection takes it meanwhile. */
  public static int free() {
    for (int tries = 1; ; tries++) {
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
      try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (IOException taken) {
        if (tries == 10) {
          throw new UncheckedIOException(taken);
        }
      }
    }
  }
}
