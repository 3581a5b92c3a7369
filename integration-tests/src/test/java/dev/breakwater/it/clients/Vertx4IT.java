package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class Vertx4IT extends VertxSuite {
  @Override
  public Client client() {
    return NettyClients.vertx("4.5.21");
  }
}
