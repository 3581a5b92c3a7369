package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class AzureNettyIT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of("AzureDriver", "com.azure:azure-core-http-netty:1.16.1");
  }
}
