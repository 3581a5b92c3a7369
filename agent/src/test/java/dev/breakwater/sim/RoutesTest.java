package dev.breakwater.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.breakwater.sim.Weather.Reply;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where routes send traffic over time. */
class RoutesTest {
  private static final String THREE =
      """
      provider.a.url=http://primary/v1
      provider.b.url=http://b/v1
      provider.c.url=http://c/v1
      model.a.id=a/m
      model.b.id=b/m
      model.c.id=c/m
      model.a.price.output=10
      model.b.price.output=1
      model.c.price.output=5
      model.a.weight=6
      model.b.weight=3
      model.c.weight=1
      route.r.match=a/m
      route.r.targets=a/m, b/m, c/m
      """;

  private static Results run(String more, Weather weather) {
    return new Simulation(Contender.AGENT, 1, weather, THREE + more).load(100, 0, 100).run();
  }

  private static double share(Results run, String host, double from, double to) {
    long all = run.requests(sent -> sent.status() == 200 && sent.at() >= from && sent.at() < to);
    return (double)
            run.requests(
                sent ->
                    sent.status() == 200
                        && sent.host().equals(host)
                        && sent.at() >= from
                        && sent.at() < to)
        / all;
  }

  private static Weather only(String host, Weather weather) {
    return ask -> ask.host().equals(host) ? weather.answer(ask) : ask.ok();
  }

  @Test
  void weightedSharesFollowTheWeights() {
    Results run = run("route.r.strategy=weighted", Weather.failing(0));
    assertThat(share(run, "primary", 0, 100)).isCloseTo(0.6, within(0.03));
    assertThat(share(run, "b", 0, 100)).isCloseTo(0.3, within(0.03));
  }

  @Test
  void weightedTrafficShunsAnAilingTarget() {
    Results run = run("route.r.strategy=weighted", only("primary", Weather.failing(0.5)));
    assertThat(run.lost()).isZero();
    assertThat(run.requests(sent -> sent.host().equals("primary"))).isLessThan(5000);
  }

  @Test
  void cheapestMovesWhenTheWinnerFailsAndMovesBack() {
    Results run = run("route.r.strategy=cheapest", only("b", Weather.down(20, 60)));
    assertThat(run.lost()).isZero();
    assertThat(share(run, "b", 0, 20)).isEqualTo(1);
    assertThat(share(run, "c", 20, 60)).isEqualTo(1);
    assertThat(share(run, "b", 65, 100)).isEqualTo(1);
  }

  @Test
  void aTargetOverThePriceCeilingIsNeverUsed() {
    Weather cheapOnesDown = ask -> ask.host().equals("primary") ? ask.ok() : Reply.error(503);
    Results run = run("route.r.max-price=5", cheapOnesDown);
    assertThat(run.requests()).extracting(Results.Sent::host).containsOnly("b", "c");
  }

  @Test
  void fastestMovesWhenTheWinnerSlowsAndMovesBack() {
    Weather speeds =
        ask -> {
          double b = ask.at() >= 20 && ask.at() < 60 ? 1 : 0.05;
          return new Reply(200, Map.of(), Map.of("b", b, "c", 0.2, "primary", 0.4).get(ask.host()));
        };
    Results run = run("route.r.strategy=fastest", speeds);
    assertThat(share(run, "b", 2, 20)).isGreaterThan(0.9);
    assertThat(share(run, "c", 23, 60)).isGreaterThan(0.9);
    assertThat(share(run, "b", 66, 100)).isGreaterThan(0.9);
  }

  @Test
  void noRetryStartsPastTheLimitBecauseAFallbackWasSlow() {
    Weather weather = ask -> new Reply(503, Map.of(), ask.host().equals("b") ? 90 : 0.01);
    Results run =
        new Simulation(Contender.AGENT, 1, weather, THREE).burst(1, 0, Prompt.PLAIN).run();
    assertThat(run.requests()).extracting(Results.Sent::host).containsExactly("primary", "b", "c");
  }

  @Test
  void aSparesRejectedKeyNeitherReachesTheAppNorDisablesTheLastResort() {
    Weather weather = ask -> Reply.error(ask.host().equals("primary") ? 503 : 401);
    String opensAtOnce = "breaker.failure-threshold=1\nbreaker.open-duration=1h\n";
    for (String lastResort : new String[] {"", "route.r.last-resort=Sorry"}) {
      Results run =
          new Simulation(Contender.AGENT, 1, weather, THREE + opensAtOnce + lastResort)
              .load(1, 0, 2)
              .run();
      assertThat(run.calls().get(1).outcome())
          .isEqualTo(lastResort.isEmpty() ? "circuit-open" : "last-resort");
    }
  }

  @Test
  void aFailoverCannotSwampTheSpare() {
    Weather weather = only("primary", Weather.failing(1));
    String limits =
        "provider.b.limit.requests-per-minute=600\nprovider.c.limit.requests-per-minute=600";
    Results run =
        new Simulation(Contender.AGENT, 1, weather, THREE + limits)
            .burst(50, 0, Prompt.PLAIN)
            .run();
    assertThat(run.lost()).isZero();
    assertThat(run.requests(sent -> sent.host().equals("b") && sent.at() < 1)).isBetween(8L, 11L);
  }
}
