package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class OkHttp4AsyncIT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.okHttpAsync(Clients.OKHTTP_4);
  }
}
