package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class WebClientIT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of(
            "WebClientDriver",
            "org.springframework:spring-webflux:7.1.0",
            "org.springframework:spring-context:7.1.0",
            NettyClients.REACTOR_NEWEST)
        .over(Transport.TLS_HTTP2);
  }
}
