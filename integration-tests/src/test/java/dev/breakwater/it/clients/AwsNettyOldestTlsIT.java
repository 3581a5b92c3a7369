package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class AwsNettyOldestTlsIT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of("AwsDriver$OneLoop", "software.amazon.awssdk:netty-nio-client:2.31.78")
        .over(Transport.TLS_HTTP1);
  }
}
