package dev.breakwater.observe.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.call.Event.Withheld;
import dev.breakwater.call.Outcome;
import dev.breakwater.observe.Counts;
import dev.breakwater.observe.Ledger;
import dev.breakwater.observe.RetryReason;
import dev.breakwater.observe.Status;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;

/** One scrape, in Prometheus's text format. A counter is there at zero, so its first rise shows. */
final class Metrics {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final String PREFIX = "breakwater_";

  private final List<Series.Entry> series;
  private final Status status;
  private final List<MetricSnapshot> families = new ArrayList<>();

  private enum Tokens {
    INPUT,
    OUTPUT
  }

  Metrics(List<Series.Entry> series, Status status) {
    this.series = series;
    this.status = status;
  }

  String text() throws IOException {
    addTraffic();
    addState();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create()
        .write(out, new MetricSnapshots(families), EscapingScheme.UNDERSCORE_ESCAPING);
    return out.toString(UTF_8);
  }

  private void addTraffic() {
    counter(
        "calls",
        "Calls, by the target that they asked for.",
        "outcome",
        Outcome.values(),
        Outcome::label,
        Counts::calls);
    counter("attempts", "Requests, by the target that they were sent to.", Counts::attempts);
    counter("failed_attempts", "Requests that failed.", Counts::failures);
    counter(
        "retries",
        "Calls sent again after failing on this target.",
        "reason",
        RetryReason.values(),
        Metrics::lower,
        Counts::retries);
    counter(
        "withheld",
        "What the agent would have done, in observe mode.",
        "action",
        Withheld.Action.values(),
        Metrics::lower,
        Counts::withheld);
    counter("breaker_openings", "Times that the breaker opened.", Counts::openings);
    counter(
        "tokens",
        "Tokens that answers reported.",
        "type",
        Tokens.values(),
        Metrics::lower,
        (counts, type) ->
            (double) (type == Tokens.INPUT ? counts.inputTokens() : counts.outputTokens()));
    counter("cost", "Tokens times the prices in the settings.", Counts::cost);
    histogram(
        "call_duration_seconds", "Time until the app is given its answer.", Counts::callTimes);
    histogram(
        "first_token_seconds", "Time until a stream's first output.", Counts::firstTokenTimes);
  }

  private void addState() {
    Map<Labels, Integer> states = new LinkedHashMap<>();
    for (Series.Entry entry : series) {
      // Where several origins share the labels, an open breaker comes first.
      entry.rows().stream()
          .filter(row -> row.target().isInference())
          .findFirst()
          .ifPresent(row -> states.put(labels(entry), number(row)));
    }
    gauge("breaker_state", "0 closed, 1 open, 2 half-open.", states);
    gauge(
        "waiting_calls",
        "Calls that wait in a queue or a backoff.",
        sums(row -> row.target().waiting().get()));
    gauge("in_flight_calls", "Requests under way.", sums(row -> row.target().gate().inFlight()));
    flag("healthy", "0 while an open target has no usable fallback.", status.healthy());
    flag("drill_active", "1 while fault.* settings inject failures.", !status.drills().isEmpty());
    flag(
        "settings_refused",
        "1 if the last reading of the settings was refused.",
        !status.settingsFaults().isEmpty());
    Map<Labels, Integer> clients = new LinkedHashMap<>();
    status
        .clients()
        .forEach(
            (name, state) ->
                clients.put(Labels.of("client", name), state.equals("hooked") ? 1 : 0));
    gauge("client_hooked", "0 for an HTTP client that is loaded and not guarded.", clients);
    gauge(
        "info",
        "The agent's version and mode.",
        Map.of(Labels.of("version", status.version(), "mode", status.mode()), 1));
  }

  private void counter(String name, String help, ToDoubleFunction<Counts> value) {
    CounterSnapshot.Builder family = CounterSnapshot.builder().name(PREFIX + name).help(help);
    series.forEach(
        entry -> family.dataPoint(count(labels(entry), value.applyAsDouble(entry.counts()))));
    families.add(family.build());
  }

  private <K> void counter(
      String name,
      String help,
      String label,
      K[] kinds,
      Function<K, String> naming,
      ToDoubleBiFunction<Counts, K> value) {
    CounterSnapshot.Builder family = CounterSnapshot.builder().name(PREFIX + name).help(help);
    for (Series.Entry entry : series) {
      for (K kind : kinds) {
        family.dataPoint(
            count(
                labels(entry).add(label, naming.apply(kind)),
                value.applyAsDouble(entry.counts(), kind)));
      }
    }
    families.add(family.build());
  }

  private void histogram(String name, String help, Function<Counts, Counts.Histogram> times) {
    HistogramSnapshot.Builder family = HistogramSnapshot.builder().name(PREFIX + name).help(help);
    for (Series.Entry entry : series) {
      Counts.Histogram histogram = times.apply(entry.counts());
      family.dataPoint(
          HistogramDataPointSnapshot.builder()
              .labels(labels(entry))
              .classicHistogramBuckets(
                  ClassicHistogramBuckets.of(histogram.bounds(), histogram.counts()))
              .sum(histogram.sum())
              .build());
    }
    families.add(family.build());
  }

  private void flag(String name, String help, boolean value) {
    gauge(name, help, Map.of(Labels.EMPTY, value ? 1 : 0));
  }

  private void gauge(String name, String help, Map<Labels, Integer> values) {
    GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    values.forEach(
        (labels, value) ->
            family.dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
    families.add(family.build());
  }

  private Map<Labels, Integer> sums(ToIntFunction<Ledger.Row> value) {
    Map<Labels, Integer> sums = new LinkedHashMap<>();
    series.forEach(entry -> sums.put(labels(entry), entry.rows().stream().mapToInt(value).sum()));
    return sums;
  }

  private static CounterDataPointSnapshot count(Labels labels, double value) {
    return CounterDataPointSnapshot.builder().labels(labels).value(Math.max(0, value)).build();
  }

  private static Labels labels(Series.Entry entry) {
    return Labels.of("provider", entry.name().provider(), "model", entry.name().model());
  }

  private static int number(Ledger.Row row) {
    return switch (row.state()) {
      case CLOSED, FORCED_CLOSED -> 0;
      case OPEN, FORCED_OPEN -> 1;
      case HALF_OPEN -> 2;
    };
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
