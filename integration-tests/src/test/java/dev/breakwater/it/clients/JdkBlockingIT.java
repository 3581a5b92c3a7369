package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class JdkBlockingIT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.JDK_BLOCKING;
  }
}
