package dev.breakwater.it.clients;

import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.suite.ClientSuite;

class JdkAsyncHttp2IT extends ClientSuite {
  @Override
  public Client client() {
    return Clients.JDK_ASYNC.over(Transport.TLS_HTTP2);
  }
}
