package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Client.Feature;

/** Apache's clients time each read, and never a whole call. */
final class ApacheClients {
  static final String NEWEST_4 = "org.apache.httpcomponents:httpclient:4.5.14";
  static final String OLDEST_4 = "org.apache.httpcomponents:httpclient:4.5.3";
  static final String NEWEST_5 = "org.apache.httpcomponents.client5:httpclient5:5.6.5";
  static final String OLDEST_5 = "org.apache.httpcomponents.client5:httpclient5:5.2.3";

  private ApacheClients() {}

  static Client classic4(String library) {
    return Client.of("dev.breakwater.apps.Apache4Driver", library)
        .without(Feature.INTERRUPTIBLE_IO, Feature.CALL_DEADLINE);
  }

  static Client classic5(String library) {
    return Client.of("dev.breakwater.apps.Apache5Driver", library)
        .without(Feature.INTERRUPTIBLE_IO, Feature.CALL_DEADLINE);
  }

  static Client async5(String library) {
    return Client.of("dev.breakwater.apps.Apache5AsyncDriver", library)
        .async()
        .without(Feature.CALL_DEADLINE);
  }
}
