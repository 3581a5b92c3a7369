package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientHabitScenarios;
import dev.breakwater.it.suite.ClientSuite;

class Apache5AsyncIT extends ClientSuite implements ClientHabitScenarios {
  @Override
  public Client client() {
    return ApacheClients.async5(ApacheClients.NEWEST_5);
  }
}
