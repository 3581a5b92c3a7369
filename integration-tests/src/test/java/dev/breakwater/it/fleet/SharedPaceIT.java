package dev.breakwater.it.fleet;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The throttle storm over four JVMs: 60 calls a second for 10 s, where 30 a second may pass. */
@Tag("matrix")
class SharedPaceIT {
  private static final int JVMS = 4;
  private static final int CALLS = 600;

  private final RedisServer redis = new RedisServer();
  private final Pods pods = new Pods();

  @AfterEach
  void stop() {
    try (redis) {
      pods.close();
    }
  }

  @Test
  void theSameJvmsProvokeFarFewer429sOnceAReloadHasThemShare() throws IOException {
    pods.add(JVMS).load("warm-up", 100, 3).outcomes();
    Throttle alone = new Throttle("alone");
    alone.print(alone.storm().outcomes());

    redis.start();
    for (int pod = 0; pod < JVMS; pod++) {
      var file = pods.app(pod).fork().settingsFile();
      Files.writeString(file, Files.readString(file) + "fleet.url=" + redis.url());
    }
    pods.awaitJoined();
    Traffic joined = Traffic.of(redis);
    pods.load("warm-up", 40, 10).outcomes();
    Traffic calm = Traffic.of(redis);
    calm.printSince(joined, "all well", JVMS);
    Throttle shared = new Throttle("shared");
    Pods.Load storm = shared.storm();
    await("its share in JMX").until(() -> ((Object[]) pods.fleet(0, "shares")).length == 1);
    shared.expectNoneLostAndTheLimitUsed(storm);
    Traffic.of(redis).printSince(calm, "throttled", JVMS);
    assertThat(shared.refused).isLessThanOrEqualTo(alone.refused / 2);
  }

  @Test
  void aConfiguredLimitIsTheFleetsAndFollowsDemand() throws IOException {
    pods.add(
        JVMS,
        "fleet.url=" + redis.start().url(),
        "model.m.id=mock/configured",
        "model.m.limit.requests-per-minute=1800");
    pods.awaitJoined().load("warm-up", 100, 3).outcomes();
    Traffic calm = Traffic.of(redis);
    Throttle throttle = new Throttle("configured");
    // Seven calls in ten go to one JVM.
    throttle.expectNoneLostAndTheLimitUsed(
        pods.load("configured", 60, 10, number -> Math.max(0, number % 10 - 6)));
    Traffic.of(redis).printSince(calm, "under a configured limit", JVMS);
    // Shares may overlap while a JVM is held up. Unshared, the limit would be exceeded throughout.
    assertThat(throttle.refused).isLessThanOrEqualTo(2 * JVMS);
  }

  @Test
  void noCallIsLostWhenRedisIsKilledAndRestartedMidStorm() {
    pods.add(JVMS, "fleet.url=" + redis.start().url()).awaitJoined();
    pods.load("warm-up", 100, 3).outcomes();
    printTimes("Unthrottled calls before", pods.load("free", 20, 3).outcomes());
    Throttle throttle = new Throttle("killed");
    Pods.Load storm = throttle.storm();
    Pods.Load unthrottled = pods.load("free", 20, 12);

    throttle.awaitPassed(180);
    redis.kill();
    pods.awaitAll("connected", false);
    throttle.awaitPassed(300);
    redis.start();
    pods.awaitJoined();

    throttle.expectNoneLostAndTheLimitUsed(storm);
    assertThat(unthrottled.outcomes())
        .allMatch(
            call -> call.status() == 200 && !call.headers().containsKey("x-breakwater-outcome"));
    printTimes("Unthrottled calls meanwhile", unthrottled.outcomes());
  }

  private static void printTimes(String what, List<Outcome> calls) {
    long[] millis = calls.stream().mapToLong(call -> call.elapsed().toMillis()).sorted().toArray();
    System.out.printf(
        "%s: median %d ms, p99 %d ms%n",
        what, millis[millis.length / 2], millis[millis.length * 99 / 100]);
  }

  /** A bucket of 30 that refills in a second. Its 429s carry a hint and no other header. */
  private final class Throttle {
    private static final double PER_SECOND = 30;

    private final String model;
    private double level = PER_SECOND;
    private long firstAt;
    private long lastAt;
    private int passed;
    private int refused;

    Throttle(String model) {
      this.model = model;
      pods.provider.behave(request -> request.model().equals(model), this::reply);
    }

    Pods.Load storm() {
      return pods.load(model, 60, 10);
    }

    void awaitPassed(int count) {
      await(count + " calls to pass").until(() -> passed() >= count);
    }

    void expectNoneLostAndTheLimitUsed(Pods.Load load) {
      List<Outcome> calls = load.outcomes();
      print(calls);
      assertThat(calls).hasSize(CALLS).extracting(Outcome::status).containsOnly(200);
      // Each stall of the machine wastes turns. FleetStormsTest holds it to 90%.
      assertThat(used()).isGreaterThanOrEqualTo(0.85);
    }

    synchronized void print(List<Outcome> calls) {
      long lost = calls.stream().filter(call -> call.status() != 200).count();
      printTimes(
          String.format(
              Locale.ROOT,
              "Throttle, %s: %d lost, %d 429s, %.1f%% of the limit used, done in %.1f s",
              model,
              lost,
              refused,
              100 * used(),
              (lastAt - firstAt) / 1e9),
          calls);
    }

    /** Of all that the provider would have let pass, the bucket's first filling included. */
    private synchronized double used() {
      return passed / (PER_SECOND + PER_SECOND * (lastAt - firstAt) / 1e9);
    }

    private synchronized int passed() {
      return passed;
    }

    private synchronized Reply reply(Received request) {
      long now = System.nanoTime();
      firstAt = passed == 0 ? now : firstAt;
      level = Math.min(PER_SECOND, level + (passed == 0 ? 0 : PER_SECOND * (now - lastAt) / 1e9));
      lastAt = now;
      if (level < 1) {
        refused++;
        return CHAT.error(429).header("retry-after", "1").after(Duration.ofMillis(10));
      }
      level--;
      passed++;
      return CHAT.answer(request, "Hello").after(Duration.ofMillis(100));
    }
  }
}
