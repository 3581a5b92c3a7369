package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class Vertx4Http2IT extends VertxSuite {
  @Override
  public Client client() {
    return Client.of("dev.breakwater.apps.Vertx4CallbackDriver", "io.vertx:vertx-core:4.5.21")
        .async()
        .over(Transport.TLS_HTTP2);
  }
}
