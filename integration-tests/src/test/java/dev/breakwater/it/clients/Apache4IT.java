package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientHabitScenarios;
import dev.breakwater.it.suite.ClientSuite;

class Apache4IT extends ClientSuite implements ClientHabitScenarios {
  @Override
  public Client client() {
    return ApacheClients.classic4(ApacheClients.NEWEST_4);
  }
}
