package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class OkHttp4BlockingHttp2IT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.okHttpBlocking(Clients.OKHTTP_4).over(Transport.TLS_HTTP2);
  }
}
