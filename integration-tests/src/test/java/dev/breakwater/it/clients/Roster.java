package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import java.util.List;

/** One version of every client and calling style, for the benchmarks and the soak. */
public final class Roster {
  /** A client, by the name that tables give it. */
  public record Entry(String name, Client client) {}

  public static final List<Entry> ALL =
      List.of(
          new Entry("JDK send", Clients.JDK_BLOCKING),
          new Entry("JDK sendAsync", Clients.JDK_ASYNC),
          new Entry("HttpURLConnection", Clients.URL_CONNECTION),
          new Entry("OkHttp execute", new OkHttp4BlockingIT().client()),
          new Entry("OkHttp enqueue", new OkHttp4AsyncIT().client()),
          new Entry("Apache 4", new Apache4IT().client()),
          new Entry("Apache 5 classic", new Apache5ClassicIT().client()),
          new Entry("Apache 5 async", new Apache5AsyncIT().client()),
          new Entry("Reactor Netty", new ReactorNettyIT().client()),
          new Entry("Vert.x 5", new Vertx5IT().client()),
          new Entry("AWS Netty", NettyClients.of("AwsDriver", AwsNettyIT.NEWEST)),
          new Entry("Jetty 12", new JettyIT().client()));

  private Roster() {}

  /** Those in whose name the regular expression is found. */
  public static List<Entry> matching(String pattern) {
    return ALL.stream().filter(entry -> entry.name.matches(".*(" + pattern + ").*")).toList();
  }
}
