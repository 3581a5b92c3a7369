package dev.breakwater.it.clients;

import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class OkHttp5ResendsIT extends ClientSuite implements OkHttpResendScenarios {
  @Override
  public String library() {
    return Clients.OKHTTP_5;
  }
}
