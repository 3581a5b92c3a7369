package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class ReactorNettyHttp2IT extends ClientSuite {
  @Override
  public Client client() {
    // With this jar, TLS makes the client load native code for QUIC, of which Java 24 and later
    // warn.
    String noHttp3 = "without:io.netty:netty-codec-http3";
    return NettyClients.of("ReactorDriver", noHttp3, NettyClients.REACTOR_NEWEST)
        .over(Transport.TLS_HTTP2);
  }
}
