package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class Vertx5Http2IT extends VertxSuite {
  @Override
  public Client client() {
    return NettyClients.vertx("5.2.3").over(Transport.TLS_HTTP2);
  }
}
