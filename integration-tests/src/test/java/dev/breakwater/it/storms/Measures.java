package dev.breakwater.it.storms;

import static dev.breakwater.it.storms.Measure.Unit.COUNT;
import static dev.breakwater.it.storms.Measure.Unit.PERCENT;
import static dev.breakwater.it.storms.Measure.Unit.RATIO;
import static dev.breakwater.it.storms.Measure.Unit.SECONDS;
import static dev.breakwater.it.storms.app.Ask.Kind.DIRECT;
import static dev.breakwater.it.storms.app.Ask.Kind.LOCAL;
import static dev.breakwater.it.storms.app.Ask.Kind.MARKED;
import static dev.breakwater.it.storms.app.Ask.Kind.ORDINARY;
import static java.lang.Double.NaN;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.breakwater.it.storms.Limits.Bucket;
import dev.breakwater.it.storms.Trace.Hit;
import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Done;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What can be measured in a storm. Waits count lost calls too, up to the moment of their loss. */
final class Measures {
  static final Measure LOST = new Measure("calls lost", PERCENT, run -> lost(run.calls()));
  static final Measure P99 = new Measure("p99", SECONDS, run -> took(run.calls(), 0.99));
  static final Measure LONGEST_WAIT =
      new Measure("longest wait", SECONDS, run -> took(run.calls(), 1));
  static final Measure FIRST_TOKEN_P99 =
      new Measure("p99 to the first token", SECONDS, run -> firstOutputP99(run.calls()));
  static final Measure REQUESTS_A_CALL =
      new Measure(
          "requests a call", RATIO, run -> (double) run.primary().size() / run.calls().count());
  static final Measure THROTTLED =
      new Measure("429s provoked", COUNT, run -> (double) run.hits(429).count());
  static final Measure THROTTLED_SHARE =
      new Measure(
          "requests answered 429",
          PERCENT,
          run -> share(run.primary().stream(), hit -> hit.status() == 429));
  static final Measure ALL_DONE =
      new Measure("all done by", SECONDS, run -> latest(run.calls(), Done::end));
  static final Measure BURST_DONE =
      new Measure(
          "burst done in",
          SECONDS,
          run -> latest(run.calls(MARKED), call -> call.end() - call.ask().due()));
  static final Measure HEALTHY_LOST =
      new Measure("healthy calls lost", PERCENT, run -> lost(run.calls(ORDINARY)));
  static final Measure HEALTHY_MEDIAN =
      new Measure("healthy calls' median", SECONDS, run -> took(run.calls(ORDINARY), 0.5));
  static final Measure HEALTHY_P99 =
      new Measure("healthy calls' p99", SECONDS, run -> took(run.calls(ORDINARY), 0.99));
  static final Measure OTHER_REQUESTS_P99 =
      new Measure("other requests' p99", SECONDS, run -> took(run.calls(LOCAL), 0.99));
  static final Measure LONGEST_HOLD =
      new Measure("longest hold before a first request", SECONDS, Measures::longestHold);

  /** Beyond this share of lost calls, the time that the others took says nothing. */
  private static final double NEARLY_NONE_PERCENT = 1;

  private Measures() {}

  static Measure sentWhileDown(Span down) {
    return new Measure("requests sent while down", COUNT, run -> (double) run.hitsIn(down).count());
  }

  static Measure caughtCallsDone(Span trouble) {
    return new Measure(
        "last caught call done, after recovery",
        SECONDS,
        run -> latest(run.callsMadeIn(trouble), Done::end) - trouble.to());
  }

  static Measure medianWait(Span span) {
    return new Measure(
        "median wait in seconds %.0f-%.0f".formatted(span.from(), span.to()),
        SECONDS,
        run -> took(run.callsMadeIn(span), 0.5));
  }

  static Measure lastLoss(Span down) {
    return new Measure(
        "last call lost, after recovery",
        SECONDS,
        run ->
            run.calls()
                .filter(call -> !call.answered())
                .mapToDouble(call -> call.end() - down.to())
                .reduce(0, Math::max));
  }

  static Measure lostAfter(Span down) {
    return new Measure(
        "calls made after recovery, lost",
        PERCENT,
        run -> lost(run.callsMadeIn(down.afterwards())));
  }

  static Measure answeredBy(int second) {
    return new Measure(
        "answered by second " + second,
        PERCENT,
        run -> share(run.calls(), call -> call.answered() && call.end() <= second));
  }

  /** What passed, of all that the bucket supplied until the last request passed. */
  static Measure limitUsed(Bucket bucket, ToDoubleFunction<Ask> cost) {
    return new Measure(
        "limit used",
        PERCENT,
        run -> {
          double passed = run.hits(200).map(Hit::ask).mapToDouble(cost).sum();
          return 100 * passed / bucket.suppliedBy(percentile(run.hits(200), Hit::second, 1));
        });
  }

  static Measure bigCallsWait(int leastTokens) {
    return new Measure(
        "longest wait of a big prompt",
        SECONDS,
        run -> latest(run.calls().filter(call -> call.ask().tokens() >= leastTokens), Done::took));
  }

  static Measure turnedAwayAfter(Span down) {
    return new Measure(
        "requests turned away once up",
        PERCENT,
        run -> share(run.hitsIn(down.afterwards()), hit -> hit.status() != 200));
  }

  static Measure goodput(Span span, double capacityPerSecond) {
    double capacity = capacityPerSecond * (span.to() - span.from());
    return new Measure(
        "goodput, of capacity",
        PERCENT,
        run -> 100 * run.hitsIn(span).filter(hit -> hit.status() == 200).count() / capacity);
  }

  /** How much slower the calls that skip the primary are than those sent straight to the spare. */
  static Measure detourCost(Span open) {
    return new Measure(
        "p99 above the spare's own",
        SECONDS,
        run -> {
          Set<Ask> probes = run.primary().stream().map(Hit::ask).collect(toSet());
          var detoured = run.callsMadeIn(open).filter(call -> !probes.contains(call.ask()));
          var direct = run.calls(DIRECT).filter(call -> open.contains(call.start()));
          return Math.max(0, firstOutputP99(detoured) - firstOutputP99(direct));
        });
  }

  static Measure trafficReturns(Span down) {
    return new Measure(
        "last call to the spare, after recovery",
        SECONDS,
        run -> {
          var detoured = run.spare().stream().filter(hit -> hit.ask().kind() != DIRECT);
          return Math.max(0, percentile(detoured, Hit::second, 1) - down.to());
        });
  }

  /** The nearest rank; NaN if there are no items. */
  static <T> double percentile(Stream<T> items, ToDoubleFunction<T> value, double rank) {
    double[] sorted = items.mapToDouble(value).sorted().toArray();
    return sorted.length == 0 ? NaN : sorted[(int) Math.ceil(rank * sorted.length) - 1];
  }

  /** NaN if a call was never sent at all. */
  private static double longestHold(Trace run) {
    Map<Ask, Double> sent = run.primary().stream().collect(toMap(Hit::ask, Hit::second, Math::min));
    return percentile(run.calls(), call -> sent.getOrDefault(call.ask(), NaN) - call.start(), 1);
  }

  private static double latest(Stream<Done> calls, ToDoubleFunction<Done> time) {
    List<Done> all = calls.toList();
    return lost(all.stream()) > NEARLY_NONE_PERCENT ? NaN : percentile(all.stream(), time, 1);
  }

  private static double took(Stream<Done> calls, double rank) {
    return percentile(calls, Done::took, rank);
  }

  private static double firstOutputP99(Stream<Done> calls) {
    return percentile(calls, Done::untilFirstOutput, 0.99);
  }

  private static double lost(Stream<Done> calls) {
    return share(calls, call -> !call.answered());
  }

  private static <T> double share(Stream<T> items, Predicate<T> counted) {
    return items.mapToDouble(item -> counted.test(item) ? 100 : 0).average().orElse(NaN);
  }
}
