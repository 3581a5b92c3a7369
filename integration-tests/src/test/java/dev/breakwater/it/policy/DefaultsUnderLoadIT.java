package dev.breakwater.it.policy;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Bounded storms against the default settings: only {@code hosts} is set. */
class DefaultsUnderLoadIT {
  private static final int CALLS = 50_000;
  private static final double FAILURE_RATE = 0.123;

  @Test
  void atMostOneOfFiftyThousandCallsIsLostToRandomFailures() {
    var dice = new Random(1);
    Reply error = CHAT.error(503);
    Reply answer = CHAT.answer(MODEL, "Fine");
    try (var mock = MockProvider.start().withoutRecording();
        App app = start(mock)) {
      mock.behave(request -> dice.nextDouble() < FAILURE_RATE ? error : answer);
      long began = System.nanoTime();

      Map<String, Integer> results = app.bulk(chat(mock, "Number {n}"), CALLS, 64);

      int lost = CALLS - results.getOrDefault("200", 0);
      double requestsPerCall = (double) mock.requestCount() / CALLS;
      System.out.printf(
          "%,d calls, %.1f%% of requests failing: %d lost, %.3f requests a call, %.1f s%n",
          CALLS, 100 * FAILURE_RATE, lost, requestsPerCall, (System.nanoTime() - began) / 1e9);
      assertThat(lost).as("%s", results).isLessThanOrEqualTo(1);
      assertThat(requestsPerCall).isBetween(1.12, 1.17);
    }
  }

  @Test
  void promptsThatAlwaysFailCostHealthyCallsNothing() {
    try (var mock = MockProvider.start();
        App app = start(mock)) {
      mock.script(CHAT.answer(MODEL, "Fine").after(ofMillis(100)));
      mock.behave(
          request -> request.text().contains("poison"),
          Behaviour.script(CHAT.error(500).after(ofMillis(10))));
      var healthy = new ArrayList<Outcome>();

      healthy.add(app.call(chat(mock, "before")));
      expect(app.call(chat(mock, "lone poison"))).status(500);
      healthy.addAll(twoASecond(app, mock, 3));
      List<App.Running> poisoned =
          IntStream.range(0, 30).mapToObj(n -> app.begin(chat(mock, "poison " + n))).toList();
      healthy.addAll(twoASecond(app, mock, 12));
      poisoned.forEach(call -> expect(call.readAll()).status(500));

      List<Duration> waits = healthy.stream().map(Outcome::elapsed).sorted().toList();
      System.out.printf(
          "Poison: %d healthy calls, median %d ms; %d requests for 31 poisoned calls%n",
          healthy.size(),
          waits.get(waits.size() / 2).toMillis(),
          mock.requestCount() - waits.size());
      healthy.forEach(outcome -> expect(outcome).status(200));
      // The agent marks a call that it held, so this bounds the median without a clock.
      assertThat(healthy)
          .filteredOn(outcome -> outcome.headers().containsKey("x-breakwater-outcome"))
          .extracting(Outcome::elapsed)
          .as("the waits of healthy calls that were held")
          .hasSizeLessThan(healthy.size() / 2);
    }
  }

  private static List<Outcome> twoASecond(App app, MockProvider mock, int count) {
    var calls = new ArrayList<App.Running>();
    await("all healthy calls to start")
        .pollInterval(ofMillis(500))
        .until(
            () -> {
              calls.add(app.begin(chat(mock, "healthy " + calls.size())));
              return calls.size() == count;
            });
    return calls.stream().map(App.Running::readAll).toList();
  }

  private static App start(MockProvider mock) {
    var jvm = new Jvm("DefaultsUnderLoadIT").settings("hosts=" + mock.authority());
    return App.start(Clients.okHttpBlocking(Clients.OKHTTP_4), jvm);
  }

  private static Call chat(MockProvider mock, String prompt) {
    return Call.post(mock.url() + CHAT.uri(MODEL, false), CHAT.requestBody(MODEL, prompt, false));
  }
}
