package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class AwsNettyIT extends ClientSuite {
  static final String NEWEST = "software.amazon.awssdk:netty-nio-client:2.59.7";

  @Override
  public Client client() {
    return NettyClients.of("AwsDriver$OneLoop", NEWEST);
  }
}
