package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;

class Vertx5IT extends VertxSuite {
  @Override
  public Client client() {
    return NettyClients.vertx("5.2.3");
  }
}
