package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Client.Feature;

/** The clients that are built on Netty. */
final class NettyClients {
  static final String REACTOR_OLDEST = "io.projectreactor.netty:reactor-netty-http:1.1.22";
  static final String REACTOR_1_2 = "io.projectreactor.netty:reactor-netty-http:1.2.18";
  static final String REACTOR_NEWEST = "io.projectreactor.netty:reactor-netty-http:1.4.0";

  private NettyClients() {}

  static Client of(String driver, String... libraries) {
    return blocking(driver, libraries).async();
  }

  static Client vertx(String version) {
    return Client.of("dev.breakwater.apps.VertxDriver", "io.vertx:vertx-core:" + version).async();
  }

  static Client vertxWeb(String version) {
    return Client.of("dev.breakwater.apps.VertxWebDriver", "io.vertx:vertx-web-client:" + version)
        .async();
  }

  /** Reactor Netty and the AWS client time each read, and have no limit on a whole call. */
  static Client blocking(String driver, String... libraries) {
    return Client.of("dev.breakwater.apps." + driver, libraries).without(Feature.CALL_DEADLINE);
  }
}
