package dev.breakwater.it.cost;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.cost.Table.ratio;
import static dev.breakwater.it.cost.Table.time;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.clients.Roster;
import dev.breakwater.it.cost.app.Race;
import dev.breakwater.it.cost.app.Race.Load;
import dev.breakwater.it.cost.app.Samples;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** What the agent adds to a call that succeeds, beside what one hop through HAProxy adds. */
final class Calls {
  private static final Map<Load, Reply> REPLIES =
      Map.of(
          Load.SMALL, CHAT.answer("main", "word ".repeat(60)),
          Load.LARGE, CHAT.answer("main", "word ".repeat(60)),
          Load.FIRST_TOKEN, stream(1),
          Load.STREAM, stream(Race.EVENTS));

  private record Cost(double plain, double agent, double hop) {}

  private Calls() {}

  static void measure(List<Roster.Entry> clients, Page page) throws IOException {
    String hop = "HAProxy " + HaProxy.version() + " adds";
    var small = new Table("Client", "Unguarded", "Breakwater adds", hop, "Ratio, at most 0.25");
    var large = new Table("Client", "Unguarded", "Breakwater adds", hop, "Ratio, under 1");
    var streams =
        new Table("Client", "To the first token", hop, "Ratio", "To each event", hop, "Ratio");
    for (Roster.Entry entry : clients) {
      Map<Load, Cost> costs = race(entry.client());
      addRow(small, entry.name(), costs.get(Load.SMALL), 0.25);
      addRow(large, entry.name(), costs.get(Load.LARGE), 1);
      Cost first = costs.get(Load.FIRST_TOKEN);
      Cost whole = costs.get(Load.STREAM);
      streams.row(
          entry.name(),
          time(first.agent),
          time(first.hop),
          ratio(first.agent, first.hop),
          time(whole.agent / Race.EVENTS),
          time(whole.hop / Race.EVENTS),
          ratio(whole.agent, whole.hop));
    }
    page.put("small calls", small);
    page.put("large calls", large);
    page.put("streams", streams);
  }

  private static void addRow(Table table, String client, Cost cost, double target) {
    table.row(
        client,
        time(cost.plain),
        time(cost.agent),
        time(cost.hop),
        ratio(cost.agent, cost.hop, target));
  }

  private static Map<Load, Cost> race(Client client) throws IOException {
    try (MockProvider plain = mock();
        MockProvider guarded = mock();
        var proxy = new HaProxy(plain)) {
      Jvm jvm =
          Forks.jvm("race")
              .options("-Xms512m", "-XX:+AlwaysPreTouch", "-Dbreakwater.strict=true")
              .classPath(Apps.classPath(client.driver(), client.libraries()))
              .settings("hosts=default, " + guarded.authority());
      Map<Load, Cost> costs = new EnumMap<>(Load.class);
      String main = Race.class.getName();
      for (String line :
          Forks.output(jvm, main, client.driver(), plain.url(), guarded.url(), proxy.url())) {
        var fields = new Scanner(line);
        Load load = Load.valueOf(fields.next());
        double base = (double) fields.nextLong();
        costs.put(load, new Cost(base, fields.nextLong() - base, fields.nextLong() - base));
      }
      return costs;
    }
  }

  private static MockProvider mock() {
    return MockProvider.start()
        .withoutRecording()
        .behave(request -> REPLIES.get(Load.valueOf(request.headers().get(Samples.LOAD_HEADER))));
  }

  /** In one piece, so that the time is the reader's and not the mock's. */
  private static Reply stream(int events) {
    return Reply.status(200)
        .header("content-type", "text/event-stream")
        .piece(
            CHAT.unfinishedStream("main").text()
                + CHAT.delta("main", " word").repeat(events)
                + CHAT.ending("main", ""));
  }
}
