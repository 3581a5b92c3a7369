package dev.breakwater.it.soak;

import static dev.breakwater.it.harness.Patience.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.clients.Roster;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.soak.app.Order;
import dev.breakwater.it.soak.app.Soak;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Every client in one small JVM, under random faults, cancels, reloads and abandoned bodies. */
class SoakIT {
  private static final long CALLS = Long.getLong("soak.calls");
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final boolean LONG_RUN = CALLS >= 100_000;
  private static final long MOST_HEAP_GROWTH = (LONG_RUN ? 4L : 16L) << 20;

  /** Timer, housekeeper and workers, and at most a thread for each caller's one-shot body. */
  private static final int MOST_AGENT_THREADS = 10 + 2 * Soak.CALLERS;

  /** Clients log warnings of their own when calls are cancelled, so those are not among these. */
  private static final Pattern ALARMING =
      Pattern.compile("^Ended wrongly|^Never ended|^Exception in thread|breakwater] ERROR|LEAK");

  private final Map<String, MockProvider> mocks = new LinkedHashMap<>();

  @AfterEach
  void closeMocks() {
    mocks.values().forEach(MockProvider::close);
  }

  @Test
  void everyCallEndsOnceWithItsOwnAnswerAndNothingLeaks() {
    try (Fork fork = start()) {
      await("the last round")
          .atMost(Duration.ofMinutes(2).plusMillis(CALLS * 3))
          .pollInterval(Duration.ofMillis(200))
          .until(() -> figures(fork).containsKey("agent-calls") || !fork.process().isAlive());
      if (LONG_RUN) {
        System.out.println(figures(fork));
      }
      assertEveryCallEndedWell(fork);
      assertFlat(figures(fork));
      await("permits and buffers to come back")
          .untilAsserted(
              () ->
                  assertThat(figures(fork))
                      .containsEntry("permits", 0L)
                      .containsEntry("buffered", 0L));
      await("every connection to close once its client has")
          .untilAsserted(() -> assertThat(openConnections()).isEmpty());
    }
  }

  private static void assertEveryCallEndedWell(Fork fork) {
    Map<String, Long> figures = figures(fork);
    assertThat(fork.stderr().lines().filter(ALARMING.asPredicate()))
        .as("the complaints in %s", fork.settingsFile().getParent())
        .isEmpty();
    assertThat(figures)
        .containsKeys("ending.cancelled", "ending.cut", "ending.error", "ending.abandoned");
    assertThat(figures.get("reloads")).isPositive();
    assertThat(figures.get("ending.answered")).isGreaterThan(CALLS / 2);
    // The agent never sees a call that is cancelled first, or whose body is too large to hold.
    assertThat(figures.get("agent-calls")).isBetween(CALLS * 9 / 10, CALLS);
  }

  private static void assertFlat(Map<String, Long> figures) {
    int middle = Soak.ROUNDS / 2;
    int last = Soak.ROUNDS - 1;
    assertThat(figures.get("heap." + last) - figures.get("heap." + middle))
        .as("the heap's growth in %s", figures)
        .isLessThan(MOST_HEAP_GROWTH);
    assertThat(figures.get("threads." + last) - figures.get("threads." + middle))
        .as("the growth in threads in %s", figures)
        .isLessThan(2 * Soak.CALLERS);
    assertThat(figures.get("agent-threads." + last)).isLessThanOrEqualTo(MOST_AGENT_THREADS);
  }

  private Map<String, Integer> openConnections() {
    var open = new TreeMap<String, Integer>();
    mocks.forEach((name, mock) -> open.put(name, mock.openConnections()));
    open.values().removeIf(count -> count == 0);
    return open;
  }

  private Fork start() {
    Jvm jvm =
        new Jvm("SoakIT")
            .options("-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-Dbreakwater.strict=true")
            .options("-XX:MarkSweepDeadRatio=0")
            .options("-Dio.netty.leakDetection.level=" + (LONG_RUN ? "simple" : "disabled"))
            .classPath(List.of(Path.of("target", "test-classes").toAbsolutePath()))
            .settings("retry.max-attempts=3", "retry.base-delay=2ms", "retry.max-elapsed=300ms")
            .settings("breaker.open-duration=20ms", "breaker.max-open-duration=100ms");
    if (LONG_RUN) {
      jvm.options("-XX:TieredStopAtLevel=4");
    }
    var arguments = new ArrayList<>(List.of(Soak.class.getName(), "" + SEED, "" + CALLS));
    for (Roster.Entry entry : Roster.matching(System.getProperty("soak.clients", ""))) {
      String provider = "p" + mocks.size();
      String origin = mock(entry.name());
      jvm.settings(settings(provider, origin, mock(entry.name() + ", spare")));
      Client client = entry.client();
      String classPath =
          Apps.classPath(client.driver(), client.libraries()).stream()
              .map(Path::toString)
              .collect(joining(File.pathSeparator));
      arguments.add(String.join("\t", entry.name(), origin, client.driver(), classPath));
    }
    return jvm.start(arguments.toArray(String[]::new));
  }

  private String mock(String name) {
    var mock = MockProvider.start().withoutRecording().behave(new Faults(SEED + mocks.size()));
    mocks.put(name, mock);
    return mock.url();
  }

  private static String settings(String provider, String origin, String spare) {
    return """
        provider.@.url=%s/v1
        provider.@spare.url=%s/v1
        provider.@spare.api-key=sk-spare
        model.@timed.id=@/%s
        model.@timed.timeout.attempt=200ms
        model.@timed.timeout.first-token=100ms
        model.@timed.timeout.stream-idle=100ms
        route.@main.match=@/main
        route.@main.targets=@/*, @spare/main
        route.@shaky.match=@/%s
        route.@shaky.targets=@/*, @spare/*"""
        .formatted(origin, spare, Order.TIMED, Order.SHAKY)
        .replace("@", provider);
  }

  /** The latest value under each name. */
  private static Map<String, Long> figures(Fork fork) {
    var figures = new TreeMap<String, Long>();
    String output = fork.stdout();
    output
        .substring(0, output.lastIndexOf('\n') + 1)
        .lines()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> figures.put(pair[0], Long.valueOf(pair[1])));
    return figures;
  }
}
