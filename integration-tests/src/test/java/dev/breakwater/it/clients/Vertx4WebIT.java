package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class Vertx4WebIT implements VertxWebScenarios {
  @Override
  public Client client() {
    return NettyClients.vertxWeb("4.5.21");
  }
}
