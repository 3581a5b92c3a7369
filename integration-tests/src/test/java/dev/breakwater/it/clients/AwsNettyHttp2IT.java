package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class AwsNettyHttp2IT extends ClientSuite {
  @Override
  public Client client() {
    return NettyClients.of("AwsDriver$Http2", AwsNettyIT.NEWEST).over(Transport.TLS_HTTP2);
  }
}
