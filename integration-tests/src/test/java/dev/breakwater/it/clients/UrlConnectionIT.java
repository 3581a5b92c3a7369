package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientHabitScenarios;
import dev.breakwater.it.suite.ClientSuite;

class UrlConnectionIT extends ClientSuite implements ClientHabitScenarios {
  @Override
  public Client client() {
    return Clients.URL_CONNECTION;
  }
}
