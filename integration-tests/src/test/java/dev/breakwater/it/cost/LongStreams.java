package dev.breakwater.it.cost;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.cost.Table.mebibytes;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.clients.Roster;
import dev.breakwater.it.cost.app.SlowReader;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Whether memory stays flat while a slow reader takes a gigabyte from a fast provider. */
final class LongStreams {
  private static final long BYTES = 1_000_000_000;
  private static final long FLAT = 1 << 20;

  private LongStreams() {}

  static void measure(List<Roster.Entry> clients, Page page) throws IOException {
    var table = new Table("Client", "Live after 100 MB", "Most, up to 1 GB", "Grows under 1 MiB");
    try (MockProvider mock = MockProvider.start().withoutRecording()) {
      String events = CHAT.delta("main", "word ".repeat(200)).repeat(100);
      mock.script(CHAT.unfinishedStream("main").thenRepeat(events, Duration.ZERO));
      for (Roster.Entry entry : clients) {
        List<Double> live = read(entry.client(), mock);
        double first = live.get(0);
        double most = Collections.max(live);
        table.row(
            entry.name(), mebibytes(first), mebibytes(most), Table.verdict(most - first < FLAT));
      }
    }
    page.put("long streams", table);
  }

  private static List<Double> read(Client client, MockProvider mock) {
    Jvm jvm =
        Forks.jvm("slow-reader")
            .options(
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-Dbreakwater.strict=true")
            .classPath(Apps.classPath(client.driver(), client.libraries()))
            .settings("hosts=" + mock.authority());
    String main = SlowReader.class.getName();
    return Forks.output(jvm, main, client.driver(), mock.url(), String.valueOf(BYTES)).stream()
        .map(Double::valueOf)
        .toList();
  }
}
