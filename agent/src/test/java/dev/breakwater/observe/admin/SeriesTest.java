package dev.breakwater.observe.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.call.Event;
import dev.breakwater.call.Guard;
import dev.breakwater.call.Outcome;
import dev.breakwater.config.Settings;
import dev.breakwater.http.Url;
import dev.breakwater.observe.Ledger;
import dev.breakwater.route.Target;
import dev.breakwater.threads.SystemScheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SeriesTest {
  private final Ledger ledger = new Ledger(() -> {});
  private final Guard guard =
      new Guard(Settings.parse(""), new SystemScheduler(bug -> {}), new Random(1), ledger);
  private final Series series = new Series();
  private long calls;

  @Test
  void underAFloodOfNamesNoCounterFallsAndEachCallCountsOnce() {
    var dice = new Random(1);
    Map<Series.Name, Long> before = Map.of();
    long increases = 0;
    for (int scrape = 0; scrape < 20; scrape++) {
      for (int i = 0; i < 500; i++) {
        call("a.example", "model-" + dice.nextInt(6_000));
      }
      Map<Series.Name, Long> now = scrape();
      assertThat(now).hasSize(Ledger.Reading.MOST_SHOWN + 1).containsKey(Series.OTHER);
      for (var counter : now.entrySet()) {
        long increase = counter.getValue() - before.getOrDefault(counter.getKey(), 0L);
        assertThat(increase).isNotNegative();
        increases += increase;
      }
      before = now;
    }
    assertThat(increases).isEqualTo(calls);
  }

  @Test
  void aModelThatGetsBusyAfterAFloodGetsLabelsOfItsOwn() {
    for (int i = 0; i < 1_000; i++) {
      call("a.example", "junk-" + i);
    }
    call("a.example", "real");
    assertThat(scrape()).doesNotContainKey(new Series.Name("p", "real"));

    call("a.example", "real");
    assertThat(scrape()).containsEntry(new Series.Name("p", "real"), 1L);
  }

  @Test
  void targetsThatWouldBeWrittenAlikeShareTheirLabels() {
    List.of("a.example", "b.example").forEach(host -> call(host, "same"));
    List.of("\ud800", "\ud801").forEach(model -> call("a.example", model));

    assertThat(scrape())
        .isEqualTo(Map.of(new Series.Name("p", "same"), 2L, new Series.Name("p", "?"), 2L));
  }

  private void call(String host, String model) {
    Target target =
        guard.targets().of("p", new Url("https", host, 443, "/", null), model, true, calls++);
    ledger.accept(new Event.CallEnded(target, Outcome.OK, 1, 1));
  }

  private Map<Series.Name, Long> scrape() {
    var counters = new HashMap<Series.Name, Long>();
    series
        .update(ledger.read())
        .forEach(entry -> counters.put(entry.name(), entry.counts().calls()));
    return counters;
  }
}
