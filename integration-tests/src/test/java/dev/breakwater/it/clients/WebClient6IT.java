package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class WebClient6IT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of(
        "WebClientDriver",
        "org.springframework:spring-webflux:6.2.10",
        "org.springframework:spring-context:6.2.10",
        NettyClients.REACTOR_1_2);
  }
}
