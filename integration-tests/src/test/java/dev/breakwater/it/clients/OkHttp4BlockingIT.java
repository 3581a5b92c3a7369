package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class OkHttp4BlockingIT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.okHttpBlocking(Clients.OKHTTP_4);
  }
}
