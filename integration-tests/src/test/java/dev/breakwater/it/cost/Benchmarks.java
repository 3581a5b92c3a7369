package dev.breakwater.it.cost;

import dev.breakwater.it.clients.Roster;
import java.util.List;

/** Measures what the agent costs while nothing fails: see docs/performance.md. */
public final class Benchmarks {
  private static final List<String> PARTS =
      List.of("calls", "long-streams", "micro", "start-up", "operations");

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    String only = System.getProperty("bench.only", "");
    String clientPattern = System.getProperty("bench.clients", "");
    List<Roster.Entry> clients = Roster.matching(clientPattern);
    if (clients.isEmpty()) {
      throw new IllegalArgumentException("bench.clients matches no client: " + clientPattern);
    }
    var page = new Page(clientPattern.isEmpty());
    page.put("machine", machine());
    for (String part : only.isEmpty() ? PARTS : List.of(only.split(",", -1))) {
      switch (part) {
        case "calls" -> Calls.measure(clients, page);
        case "long-streams" -> LongStreams.measure(clients, page);
        case "micro" -> Micro.measure(page);
        case "start-up" -> StartUp.measure(page);
        case "operations" -> Operations.measure(page);
        default ->
            throw new IllegalArgumentException("bench.only takes " + PARTS + ", not " + part);
      }
    }
  }

  private static String machine() {
    return "Measured on %d cores, %s on %s, with Java %s.\n"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            System.getProperty("java.version"));
  }
}
