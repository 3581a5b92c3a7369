package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class ReactorNettyIT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of("ReactorDriver", NettyClients.REACTOR_NEWEST);
  }
}
