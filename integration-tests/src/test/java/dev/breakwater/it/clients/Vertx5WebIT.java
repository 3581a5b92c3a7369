package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class Vertx5WebIT implements VertxWebScenarios {
  @Override
  public Client client() {
    return NettyClients.vertxWeb("5.2.3");
  }
}
