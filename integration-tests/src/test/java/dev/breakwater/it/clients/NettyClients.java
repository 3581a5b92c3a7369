package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Client.Feature;

/** The clients that are built on Netty. None has a limit on a whole call that the agent can see. */
final class NettyClients {
  static final String REACTOR_OLDEST = "io.projectreactor.netty:reactor-netty-http:1.1.22";
  static final String REACTOR_1_2 = "io.projectreactor.netty:reactor-netty-http:1.2.18";
  static final String REACTOR_NEWEST = "io.projectreactor.netty:reactor-netty-http:1.4.0";

  private NettyClients() {}

  static Client of(String driver, String... libraries) {
    return blocking(driver, libraries).async();
  }

  static Client blocking(String driver, String... libraries) {
    return Client.of("dev.breakwater.apps." + driver, libraries).without(Feature.CALL_DEADLINE);
  }
}
