package dev.breakwater.it.cost;

import static dev.breakwater.it.cost.Table.mebibytes;
import static dev.breakwater.it.cost.Table.ratio;
import static dev.breakwater.it.cost.Table.time;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.cost.app.Samples;
import dev.breakwater.it.cost.app.Starter;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;

/** What the agent adds to a JVM's start, beside what the OpenTelemetry agent adds. */
final class StartUp {
  private static final String RIVAL_VERSION = "2.34.0";
  private static final int RUNS = 15;
  private static final int RUNS_OF_RIVAL = 5;
  private static final long LARGEST_JAR = 10_000_000;

  private record Run(Jvm jvm, long nanos, long peakBytes) {}

  private final Table table =
      new Table(
          "What",
          "No agent",
          "Breakwater adds",
          "OpenTelemetry " + RIVAL_VERSION + " adds",
          "Ratio",
          "At most");
  private final Jvm bare = starter().withoutAgent();
  private final Jvm ours;
  private final Jvm rival;

  private StartUp(MockProvider mock, Path rivalJar) {
    ours = starter().settings("hosts=default, " + mock.authority());
    rival = starter().withoutAgent().options("-javaagent:" + rivalJar);
    for (String signal : List.of("traces", "metrics", "logs")) {
      rival.options("-Dotel." + signal + ".exporter=none");
    }
  }

  static void measure(Page page) throws IOException {
    String rival = "io.opentelemetry.javaagent:opentelemetry-javaagent:" + RIVAL_VERSION;
    Path rivalJar = Libraries.resolve(List.of(rival)).get(0);
    try (MockProvider mock = MockProvider.start()) {
      var startUp = new StartUp(mock, rivalJar);
      String main = Starter.class.getName();
      startUp.compare("no HTTP call", 1.0 / 50, main);
      startUp.compare("one guarded call", 1.0 / 10, main, mock.url() + Samples.PATH);
      double size = (double) Files.size(Jvm.AGENT);
      double rivalSize = (double) Files.size(rivalJar);
      startUp.table.row(
          "The jar",
          "",
          mebibytes(size),
          mebibytes(rivalSize),
          ratio(size, rivalSize) + " " + Table.verdict(size < LARGEST_JAR),
          "10 MB");
      page.put("start-up", startUp.table);
    }
  }

  private void compare(String what, double timeTarget, String... arguments) {
    var order = new ArrayList<>(Collections.nCopies(RUNS_OF_RIVAL, rival));
    order.addAll(Collections.nCopies(RUNS, bare));
    order.addAll(Collections.nCopies(RUNS, ours));
    Collections.shuffle(order, new Random(1));
    List<Run> runs = order.stream().map(jvm -> run(jvm, arguments)).toList();

    double base = median(runs, bare, Run::nanos);
    double added = median(runs, ours, Run::nanos) - base;
    double byRival = median(runs, rival, Run::nanos) - base;
    table.row(
        "Time, " + what,
        time(base),
        time(added),
        time(byRival),
        ratio(added, byRival, timeTarget),
        String.valueOf(timeTarget));

    base = median(runs, bare, Run::peakBytes);
    added = median(runs, ours, Run::peakBytes) - base;
    byRival = median(runs, rival, Run::peakBytes) - base;
    table.row(
        "Memory, " + what,
        mebibytes(base),
        mebibytes(added),
        mebibytes(byRival),
        ratio(added, byRival, 0.25),
        "0.25");
  }

  private static double median(List<Run> runs, Jvm of, ToLongFunction<Run> figure) {
    return Samples.median(runs.stream().filter(run -> run.jvm.equals(of)).mapToLong(figure));
  }

  private static Run run(Jvm jvm, String... arguments) {
    long launched = System.currentTimeMillis();
    List<String> output = Forks.output(jvm, arguments);
    String peak = output.stream().filter(line -> line.startsWith("VmHWM")).findAny().orElseThrow();
    long millis = Long.parseLong(output.get(0)) - launched;
    return new Run(jvm, millis * 1_000_000, Long.parseLong(peak.replaceAll("\\D", "")) * 1024);
  }

  private static Jvm starter() {
    return Forks.jvm("start-up").classPath(Forks.OWN_CLASSES);
  }
}
