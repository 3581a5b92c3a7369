package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientHabitScenarios;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class JettyOldestIT extends ClientSuite implements ClientHabitScenarios {
  @Override
  public Client client() {
    return JettyClients.withOwnListener(JettyClients.OLDEST);
  }
}
