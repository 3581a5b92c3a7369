package dev.breakwater.it.storms;

import static java.util.stream.Collectors.toMap;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.storms.Trace.Hit;
import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Done;
import dev.breakwater.it.storms.app.Plan;
import dev.breakwater.it.storms.app.StormClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/** One storm on one seed. It has providers of its own, so no contender has met them before. */
final class Run implements AutoCloseable {
  /** Time for the plan to reach the app. */
  private static final int LEAD_MILLIS = 1000;

  final Storm storm;
  private final long seed;
  private final List<Ask> asks;
  private final Random dice;
  private final MockProvider primary = MockProvider.start().withoutRecording();
  private final MockProvider spare = MockProvider.start().withoutRecording();
  private final List<Hit> primaryHits = new ArrayList<>();
  private final List<Hit> spareHits = new ArrayList<>();

  Run(Storm storm, long seed) {
    this.storm = storm;
    this.seed = seed;
    this.asks = storm.load.asks(seed);
    // Random's first numbers are alike for small seeds.
    this.dice = new Random(new SplittableRandom(seed).nextLong());
  }

  String host() {
    return primary.authority();
  }

  /** What the storm adds to the agent's defaults, narrowed to this run's provider. */
  List<String> settings() {
    String name = storm.name + "-" + seed;
    var lines = new ArrayList<String>();
    storm.settings.forEach(line -> lines.add("provider." + name + "." + line));
    if (storm.hasSpare) {
      lines.add("provider.%s-spare.url=%s/v1".formatted(name, spare.url()));
      lines.add("provider.%s-spare.api-key=spare-key".formatted(name));
      lines.add("route.%1$s.match=%1$s/*".formatted(name));
      lines.add("route.%1$s.targets=%1$s/*, %1$s-spare/*".formatted(name));
    }
    if (!lines.isEmpty()) {
      lines.add("provider.%s.url=%s/v1".formatted(name, primary.url()));
    }
    return lines;
  }

  /** Starts the storm's clock, and returns the app's part. */
  Plan begin() {
    Instant start = Instant.now().plusMillis(LEAD_MILLIS);
    var clock = new StormClock(start);
    Weather weather = storm.weather.get();
    primary.behave(request -> reply(request, weather, clock, primaryHits));
    spare.behave(request -> reply(request, Weather.fair(), clock, spareHits));
    String spareUrl = storm.hasSpare ? spare.url() : null;
    return new Plan(primary.url(), spareUrl, storm.api.uri("", false), storm.style, asks, start);
  }

  /** A call that the app has not accounted for is lost, and was waited for until the end. */
  synchronized Trace finish(List<Done> reported) {
    Map<Ask, Done> byAsk = reported.stream().collect(toMap(Done::ask, call -> call));
    double end = reported.stream().mapToDouble(Done::end).reduce(storm.seconds(), Math::max);
    List<Done> all =
        asks.stream()
            .map(ask -> byAsk.getOrDefault(ask, new Done(ask, ask.due(), end, end, false)))
            .toList();
    return new Trace(all, List.copyOf(primaryHits), List.copyOf(spareHits));
  }

  @Override
  public void close() {
    primary.close();
    spare.close();
  }

  private synchronized Reply reply(
      Received request, Weather weather, StormClock clock, List<Hit> hits) {
    double second = clock.now();
    Ask ask = asks.get(Ask.idOf(request.json().at("/messages/0/content").asText()));
    Reply reply = weather.reply(new Weather.Visit(request, ask, second, dice));
    hits.add(new Hit(ask, second, reply.statusCode()));
    return reply;
  }
}
