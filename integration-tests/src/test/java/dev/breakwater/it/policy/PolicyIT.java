package dev.breakwater.it.policy;

import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.SharedApp;

/** Rules that do not depend on the adapter, on one client. */
class PolicyIT implements SharedApp, HintScenarios, LimitScenarios, FailoverScenarios {
  @Override
  public Client client() {
    return Clients.JDK_ASYNC;
  }
}
