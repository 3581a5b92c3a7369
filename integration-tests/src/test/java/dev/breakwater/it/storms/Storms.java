package dev.breakwater.it.storms;

import static dev.breakwater.it.storms.Load.burst;
import static dev.breakwater.it.storms.Load.evenly;
import static dev.breakwater.it.storms.Load.rising;
import static dev.breakwater.it.storms.Measures.LOST;
import static dev.breakwater.it.storms.Measures.P99;
import static dev.breakwater.it.storms.Measures.REQUESTS_A_CALL;
import static dev.breakwater.it.storms.Weather.chance;
import static dev.breakwater.it.storms.Weather.fair;
import static dev.breakwater.it.storms.app.Ask.Kind.DIRECT;
import static dev.breakwater.it.storms.app.Ask.Kind.LOCAL;
import static dev.breakwater.it.storms.app.Ask.Kind.MARKED;
import static dev.breakwater.it.storms.app.Ask.Kind.SIBLING;
import static dev.breakwater.it.storms.app.Plan.Style.ONE_AT_A_TIME;
import static dev.breakwater.it.storms.app.Plan.Style.OPEN;
import static dev.breakwater.it.storms.app.Plan.Style.WORKERS;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.storms.Limits.Bucket;
import dev.breakwater.it.storms.app.Plan.Style;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Every storm, with the agent's targets. Times are seconds, and shares are percentages. */
final class Storms {
  /** The storms of one table in the docs. */
  record Group(String id, List<Storm> storms) {}

  private static final Span BLIP = new Span(3, 8);
  private static final Span OUTAGE = new Span(2, 27);
  private static final Bucket THROTTLE = new Bucket(30, 30, 30);
  private static final Bucket SMALL_BUCKET = new Bucket(30, 3, 3);
  private static final Measure NONE_LOST = LOST.atMost(0);

  static final Storm WARM_UP =
      new Storm(
          "warm-up", () -> fair().failing(0.05), evenly(80, 2).plus(evenly(20, 2).streaming()));

  static final List<Group> GROUPS =
      List.of(
          new Group("common", common()),
          new Group("harm", doNoHarm()),
          new Group("further", further()));

  private Storms() {}

  static List<Storm> all() {
    return GROUPS.stream().flatMap(group -> group.storms().stream()).toList();
  }

  private static List<Storm> common() {
    return List.of(
        new Storm("noise", () -> fair().failing(0.123), evenly(100, 20))
            .measuring(NONE_LOST, P99.atMost(0.4).charted(), REQUESTS_A_CALL.atMost(1.17)),
        new Storm("brownout", () -> fair().failing(0.5), evenly(30, 20))
            .measuring(LOST.atMost(0.34).charted(), P99.atMost(5), REQUESTS_A_CALL.atMost(2.2)),
        new Storm("blip", () -> fair().down(BLIP), evenly(50, 12))
            .measuring(
                NONE_LOST.charted(),
                Measures.sentWhileDown(BLIP).atMost(30),
                Measures.caughtCallsDone(BLIP).atMost(2)),
        new Storm("outage", () -> fair().down(OUTAGE), evenly(30, 36))
            .measuring(
                LOST,
                Measures.sentWhileDown(OUTAGE).atMost(35).charted(),
                Measures.medianWait(new Span(15, 25)).atMost(0.002).charted(),
                Measures.lastLoss(OUTAGE).atMost(2.5)),
        new Storm("throttle", () -> Limits.requests(THROTTLE), evenly(60, 10))
            .measuring(
                NONE_LOST, Measures.THROTTLED.atMost(30).charted(), Measures.ALL_DONE.atMost(21)),
        new Storm(
                "sibling",
                () -> fair().failingFor(SIBLING, 503),
                evenly(20, 15).as(SIBLING, id -> id % 2 == 1))
            .measuring(
                Measures.HEALTHY_LOST.atMost(0),
                Measures.HEALTHY_MEDIAN.atMost(0.11),
                Measures.HEALTHY_P99.atMost(0.15)));
  }

  private static List<Storm> doNoHarm() {
    return List.of(
        new Storm("brownout-70", () -> fair().failing(0.7), evenly(30, 20))
            .measuring(LOST.atMost(17), P99, REQUESTS_A_CALL),
        new Storm("brownout-90", () -> fair().failing(0.9), evenly(30, 20))
            .measuring(LOST, P99, REQUESTS_A_CALL),
        poison("poison-lone", evenly(4, 6).as(MARKED, List.of(4, 5, 14)::contains))
            .called(ONE_AT_A_TIME),
        poison("poison-burst", evenly(2, 20).plus(burst(30, 3.25))),
        new Storm("stray-429", Storms::oneStray429, evenly(1, 8).plus(burst(100, 8)))
            .measuring(NONE_LOST, Measures.BURST_DONE.atMost(1)),
        new Storm("random-429", () -> fair().throttling(chance(0.02)), rising(10, 100, 20))
            .measuring(NONE_LOST, Measures.answeredBy(21).atLeast(98), P99),
        new Storm("small-bucket", () -> Limits.requests(SMALL_BUCKET), evenly(60, 10))
            .measuring(
                NONE_LOST,
                Measures.limitUsed(SMALL_BUCKET, ask -> 1).atLeast(85),
                Measures.THROTTLED),
        fixedWindow("window-short-hint", false),
        fixedWindow("window-true-hint", true),
        quiet("quiet-blip", BLIP, 12, OPEN, NONE_LOST),
        quiet("quiet-outage", OUTAGE, 36, OPEN, LOST),
        quiet("lone-blip", BLIP, 12, ONE_AT_A_TIME, NONE_LOST),
        quiet("lone-outage", OUTAGE, 32, ONE_AT_A_TIME, LOST),
        workers("workers-throttle", () -> Limits.requests(THROTTLE), 60, 10),
        workers("workers-outage", () -> fair().down(OUTAGE), 30, 36));
  }

  private static List<Storm> further() {
    return List.of(
        new Storm("slow-brownout", () -> Weather.slow(5, 30).failing(0.5), evenly(30, 20))
            .measuring(LOST.atMost(0.34), Measures.LONGEST_HOLD.atMost(2), P99),
        new Storm("slow-blip", () -> Weather.slow(5, 30).down(BLIP), evenly(50, 12))
            .measuring(NONE_LOST, Measures.sentWhileDown(BLIP).atMost(50), P99),
        frail(),
        tokens("tokens-openai", Api.CHAT),
        tokens("tokens-anthropic", Api.ANTHROPIC),
        failover("failover", evenly(20, 70).plus(evenly(10, 70).as(DIRECT))),
        failover("failover-stream", evenly(20, 70).plus(evenly(10, 70).as(DIRECT)).streaming()),
        new Storm("stall", () -> fair().stalling(0.02, 30), evenly(50, 20).streaming())
            .setting("timeout.first-token=1s")
            .measuring(
                NONE_LOST, Measures.FIRST_TOKEN_P99.atMost(1.5), REQUESTS_A_CALL.atMost(1.03)));
  }

  private static Storm poison(String name, Load load) {
    return new Storm(name, () -> fair().failingFor(MARKED, 500), load)
        .measuring(Measures.HEALTHY_LOST.atMost(0), Measures.HEALTHY_MEDIAN.atMost(0.3));
  }

  private static Weather oneStray429() {
    var requests = new AtomicInteger();
    return fair().throttling(visit -> requests.incrementAndGet() == 4);
  }

  private static Storm fixedWindow(String name, boolean truthful) {
    var spent = new Span(2, 12);
    return new Storm(name, () -> Limits.fixedWindow(600, 40, spent.to(), truthful), evenly(20, 20))
        .measuring(NONE_LOST, Measures.caughtCallsDone(spent).atMost(3), Measures.THROTTLED);
  }

  private static Storm quiet(String name, Span down, int seconds, Style style, Measure lost) {
    return new Storm(name, () -> fair().down(down), evenly(2, seconds))
        .called(style)
        .measuring(lost, Measures.LONGEST_WAIT.atMost(12), Measures.lostAfter(down).atMost(0));
  }

  private static Storm workers(String name, Supplier<Weather> weather, int rate, int seconds) {
    return new Storm(name, weather, evenly(rate, seconds).plus(evenly(20, seconds).as(LOCAL)))
        .called(WORKERS)
        .measuring(Measures.OTHER_REQUESTS_P99.atMost(0.1), LOST);
  }

  private static Storm frail() {
    var restart = new Span(2, 7);
    return new Storm(
            "frail", () -> Weather.frail(8, Duration.ofMillis(200)).down(restart), evenly(30, 20))
        .measuring(
            NONE_LOST,
            Measures.turnedAwayAfter(restart).atMost(10),
            // Eight slots of 200 ms, in the ten seconds for which the backlog can keep them full.
            Measures.goodput(new Span(7, 17), 40).atLeast(90));
  }

  private static Storm tokens(String name, Api api) {
    var bucket = new Bucket(50_000, 3_000_000, 150_000);
    return new Storm(
            name, () -> Limits.tokens(bucket, api), evenly(10, 20).withPrompts(100, 50_000))
        .through(api)
        .measuring(
            NONE_LOST,
            Measures.THROTTLED_SHARE.atMost(2),
            Measures.limitUsed(bucket, ask -> ask.tokens()).atLeast(90),
            Measures.bigCallsWait(25_000).atMost(15));
  }

  private static Storm failover(String name, Load load) {
    var down = new Span(2, 62);
    return new Storm(name, () -> fair().down(down), load)
        .withSpare()
        .measuring(
            NONE_LOST,
            Measures.detourCost(new Span(7, 62)).atMost(0.01),
            Measures.trafficReturns(down).atMost(5),
            Measures.sentWhileDown(down));
  }
}
