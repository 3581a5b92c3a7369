package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;

class Vertx4IT extends VertxSuite {
  @Override
  public Client client() {
    return NettyClients.vertx("4.5.21");
  }
}
