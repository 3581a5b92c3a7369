package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class RestClientIT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.blocking(
        "RestClientDriver",
        "org.springframework:spring-web:7.1.0",
        "org.springframework:spring-context:7.1.0",
        NettyClients.REACTOR_NEWEST);
  }
}
