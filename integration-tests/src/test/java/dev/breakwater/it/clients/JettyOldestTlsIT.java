package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class JettyOldestTlsIT extends ClientSuite {
  @Override
  public Client client() {
    return JettyClients.withStockListeners(JettyClients.OLDEST).over(Transport.TLS_HTTP1);
  }
}
