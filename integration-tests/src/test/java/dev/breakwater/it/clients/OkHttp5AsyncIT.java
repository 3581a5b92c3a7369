package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class OkHttp5AsyncIT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.okHttpAsync(Clients.OKHTTP_5);
  }
}
