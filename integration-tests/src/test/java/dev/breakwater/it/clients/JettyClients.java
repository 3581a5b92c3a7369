package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;

final class JettyClients {
  static final String NEWEST = "org.eclipse.jetty:jetty-client:12.1.15";
  static final String OLDEST = "org.eclipse.jetty:jetty-client:12.0.25";

  private JettyClients() {}

  static Client withOwnListener(String library) {
    return Client.of("dev.breakwater.apps.JettyDriver", library).async();
  }

  static Client withStockListeners(String library) {
    return Client.of("dev.breakwater.apps.JettyDriver$StockListeners", library).async();
  }
}
