package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class JdkAsyncIT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.JDK_ASYNC;
  }
}
