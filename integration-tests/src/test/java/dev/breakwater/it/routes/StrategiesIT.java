package dev.breakwater.it.routes;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.puppet.Call;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StrategiesIT {
  private static final Reply FINE = CHAT.answer("m", "Fine");

  @AutoClose private final MockProvider a = MockProvider.start().withoutRecording().script(FINE);
  @AutoClose private final MockProvider b = MockProvider.start().withoutRecording().script(FINE);
  @AutoClose private final MockProvider c = MockProvider.start().withoutRecording().script(FINE);

  @Test
  void weightedSharesFollowTheWeights() {
    try (App app = start("weighted")) {
      send(app, 10_000);
      System.out.printf(
          "Weights 60, 30, 10: %d, %d, %d of 10,000 calls%n",
          a.requestCount(), b.requestCount(), c.requestCount());
      assertThat(a.requestCount()).isCloseTo(6000, within(300L));
      assertThat(b.requestCount()).isCloseTo(3000, within(300L));
      assertThat(c.requestCount()).isCloseTo(1000, within(300L));
    }
  }

  @Test
  void cheapestMovesWhenTheWinnerFailsAndMovesBack() {
    try (App app = start("cheapest")) {
      awaitWinner(app, b);
      b.script(CHAT.error(503));
      awaitWinner(app, c);
      b.script(FINE);
      awaitWinner(app, b);
      assertThat(a.requestCount()).isZero();
    }
  }

  @Test
  void fastestMovesWhenTheWinnerSlowsOrFailsAndMovesBack() {
    a.script(FINE.after(ofMillis(300)));
    c.script(FINE.after(ofMillis(100)));
    try (App app = start("fastest")) {
      awaitWinner(app, b);
      for (Reply trouble : new Reply[] {FINE.after(ofMillis(300)), CHAT.error(503)}) {
        b.script(trouble);
        awaitWinner(app, c);
        b.script(FINE);
        awaitWinner(app, b);
      }
    }
  }

  /** Waits for a batch in which this mock gets most calls, and no other many. */
  private void awaitWinner(App app, MockProvider winner) {
    await("the traffic to settle on " + winner.authority())
        .until(
            () -> {
              long before = winner.requestCount();
              long allBefore = requests();
              send(app, 60);
              return winner.requestCount() - before >= 0.8 * (requests() - allBefore);
            });
  }

  private long requests() {
    return a.requestCount() + b.requestCount() + c.requestCount();
  }

  private void send(App app, int calls) {
    Call chat = Call.post(a.url() + CHAT.uri("m", false), CHAT.requestBody("m", "No. {n}", false));
    assertThat(app.bulk(chat, calls, 20)).isEqualTo(Map.of("200", calls));
  }

  private App start(String strategy) {
    Jvm jvm =
        new Jvm("StrategiesIT")
            .settings(
                target("a", a, 6, 10),
                target("b", b, 3, 1),
                target("c", c, 1, 5),
                "route.r.match=a/m",
                "route.r.targets=a/m, b/m, c/m",
                "route.r.strategy=" + strategy);
    return App.start(Clients.okHttpBlocking(Clients.OKHTTP_4), jvm);
  }

  private static String target(String name, MockProvider mock, int weight, int price) {
    return """
        provider.%1$s.url=%2$s/v1
        model.%1$s.id=%1$s/m
        model.%1$s.weight=%3$d
        model.%1$s.price.output=%4$d
        """
        .formatted(name, mock.url(), weight, price);
  }
}
