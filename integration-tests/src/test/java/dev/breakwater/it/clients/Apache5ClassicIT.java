package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.suite.ClientHabitScenarios;
import dev.breakwater.it.suite.ClientSuite;

class Apache5ClassicIT extends ClientSuite implements ClientHabitScenarios {
  @Override
  public Client client() {
    return ApacheClients.classic5(ApacheClients.NEWEST_5);
  }

  @Scenario
  void theClientKeepsARetryThatTheAgentMayNotMake(Scene scene) {
    Reply created = Reply.json(200, "{}");
    scene.primary().script(CHAT.error(503), created);

    expect(scene.call(scene.post("/v1/batches", "{}"))).is(created).untouched();
  }
}
