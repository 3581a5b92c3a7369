package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientHabitScenarios;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class Apache5AsyncTlsIT extends ClientSuite implements ClientHabitScenarios {
  @Override
  public Client client() {
    return ApacheClients.async5(ApacheClients.NEWEST_5).over(Transport.TLS_HTTP1);
  }
}
