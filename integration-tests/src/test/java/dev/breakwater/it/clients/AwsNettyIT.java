package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class AwsNettyIT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of("AwsDriver", "software.amazon.awssdk:netty-nio-client:2.59.7");
  }
}
