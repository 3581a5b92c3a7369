package dev.breakwater.it.fleet;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What four JVMs learn from one another. Each test has a model of its own. */
@Tag("matrix")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SharedBreakersIT {
  private static final int JVMS = 4;

  private final RedisServer redis = new RedisServer();
  private final Pods pods = new Pods();

  @BeforeAll
  void start() {
    pods.add(
            JVMS,
            "fleet.url=" + redis.start().url(),
            "breaker.hold=2s",
            "model.c.id=mock/classic",
            "model.c.breaker.open-duration=1h",
            "model.c.breaker.failure-threshold=3",
            "model.c.breaker.hold=0s",
            "route.r.match=mock/paid",
            "route.r.targets=mock/paid, mock/free")
        .awaitJoined();
  }

  @AfterAll
  void stop() {
    try (redis) {
      pods.close();
    }
  }

  @Test
  void anOutageSeenByOneOpensTheOthersAndARecoveryClosesThem() {
    pods.introduce("classic");
    pods.provider.scriptModel("classic", CHAT.error(503));
    pods.call(0, "classic");
    awaitStates("classic", "OPEN");
    Instant first = lastChange(0, "classic");
    printDelays("opened", first, "classic");
    assertThat(pods.provider.requests("classic").stream().skip(JVMS).map(Pods::senderOf))
        .containsExactly(0, 0, 0);

    // Hearsay alone refuses no call, whatever the settings say of an open breaker.
    heal("classic");
    assertThat(pods.call(1, "classic").status()).isEqualTo(200);
    await("the others to close")
        .until(() -> pods.states("classic").equals(List.of("OPEN", "CLOSED", "CLOSED", "CLOSED")));
  }

  @Test
  void oneJvmAtATimeProbesAndItsSuccessClosesAll() throws IOException {
    pods.introduce("down");
    pods.provider.scriptModel("down", CHAT.error(503));
    pods.load("down", 40, 5).outcomes();
    int before = pods.provider.requests("down").size();
    long openings = timesOpened("down");
    Traffic start = Traffic.of(redis);
    List<Outcome> refused = pods.load("down", 40, 12).outcomes();
    Traffic.of(redis).printSince(start, "in an outage", JVMS);
    List<Integer> probers =
        pods.provider.requests("down").stream().skip(before).map(Pods::senderOf).toList();
    System.out.println("Probes in 12 s of outage, by JVM: " + probers);
    assertThat(refused).extracting(Outcome::status).containsOnly(503);
    // Four JVMs alone would send 24. A probe that a busy machine holds up closes the breakers.
    int reopenings = (int) (timesOpened("down") - openings);
    assertThat(reopenings).isLessThanOrEqualTo(2 * JVMS);
    assertThat(probers).hasSizeBetween(3, 12 + 20 * reopenings);

    heal("down");
    await("a probe to pass").until(() -> pods.call(0, "down").status() == 200);
    awaitStates("down", "CLOSED");
    printDelays("closed", lastChange(0, "down"), "down");
  }

  @Test
  void oneJvmsBrokenNetworkDoesNotHoldTheRestOpen() {
    pods.introduce("cut");
    pods.provider.behave(
        request -> request.model().equals("cut") && Pods.senderOf(request) == 0,
        request -> Reply.reset());
    Pods.Load cutOff = pods.load("cut", 20, 6, number -> 0);
    await("JVM 3 to hear of it").until(() -> pods.states("cut").get(3).equals("OPEN"));

    Pods.Load others = pods.load("cut", 40, 4, number -> 1 + number % 2);

    await("all but JVM 0 to close, even JVM 3, which makes no call")
        .untilAsserted(
            () -> {
              List<Object> states = pods.states("cut");
              assertThat(states.get(0)).isNotEqualTo("CLOSED");
              assertThat(states.subList(1, JVMS)).containsOnly("CLOSED");
            });
    assertThat(others.outcomes()).extracting(Outcome::status).containsOnly(200);
    assertThat(cutOff.outcomes()).extracting(Outcome::status).doesNotContain(200);
  }

  @Test
  void anOrderHoldsForAllEvenOnTheirFirstCallAndAfterAWipe() throws IOException {
    IntStream.range(0, JVMS - 1).forEach(pod -> pods.call(pod, "forced"));
    await("the bean")
        .ignoreExceptions()
        .until(() -> pods.app(0).attribute(Pods.breaker("forced"), "State") != null);
    pods.app(0).invoke(Pods.breaker("forced"), "forceOpen");
    awaitNewsOn("forced");
    assertThat(pods.call(JVMS - 1, "forced").status()).isEqualTo(503);
    awaitStates("forced", "FORCED_OPEN");
    assertThat(pods.provider.requests("forced")).hasSize(JVMS - 1);

    redis.ask("FLUSHALL");
    awaitNewsOn("forced");
    pods.app(2).invoke(Pods.breaker("forced"), "reset");
    awaitStates("forced", "CLOSED");
  }

  @Test
  void aWaitHintToOneHoldsTheOthers() {
    pods.introduce("hinted");
    pods.provider.scriptModel(
        "hinted", CHAT.error(429).header("retry-after", "8"), CHAT.answer("hinted", "Hello"));
    var first = pods.app(0).begin(pods.request(0, "hinted"));
    awaitNewsOn("hinted");

    assertThat(pods.call(1, "hinted").status()).isEqualTo(200);
    assertThat(first.readAll().status()).isEqualTo(200);
    List<Received> requests = pods.provider.requests("hinted");
    assertThat(requests.subList(JVMS + 1, requests.size()))
        .hasSize(2)
        .allSatisfy(
            later ->
                assertThat(later.since(requests.get(JVMS))).isGreaterThan(Duration.ofSeconds(7)));
  }

  @Test
  void spentQuotaSteersTheOthersRoutes() throws IOException {
    pods.introduce("paid");
    pods.provider.scriptModel("paid", CHAT.error(429, "insufficient_quota", "No credit"));
    pods.call(0, "paid");
    awaitNewsOn("paid");

    for (int pod = 1; pod < JVMS; pod++) {
      assertThat(pods.call(pod, "paid").headers())
          .containsEntry("x-breakwater-target", "mock/free");
    }
    assertThat(pods.provider.requests("paid")).hasSize(JVMS + 1);
    assertThat(entries()).doesNotContain(Pods.KEY.substring(9), Pods.PROMPT, "No credit");
    assertThat(redis.ask("KEYS", "*")).isEqualTo("breakwater:default");
    assertThat(Integer.parseInt(redis.ask("TTL", "breakwater:default"))).isBetween(1, 15);
  }

  @Test
  void entriesThatCannotBeReadAreIgnored() throws IOException {
    pods.introduce("calm");
    String subject = "breaker " + pods.provider.url() + " calm";
    String forcedOpen = "0 - - - - 0 1";
    redis.ask("XADD", "breakwater:default", "*", "v", "2", "jvm", "later", subject, forcedOpen);
    redis.ask("XADD", "breakwater:default", "*", "v", "1", "jvm", "odd", subject, "0 - x");
    redis.ask("XADD", "breakwater:default", "*", "nothing", "of ours");
    pods.awaitAll("ignoredEntries", 3L);
    assertThat(pods.states("calm")).containsOnly("CLOSED");
    pods.awaitJoined();

    // The same line in the right version does count.
    redis.ask("XADD", "breakwater:default", "*", "v", "1", "jvm", "same", subject, forcedOpen);
    awaitStates("calm", "FORCED_OPEN");
    pods.app(0).invoke(Pods.breaker("calm"), "reset");
    awaitStates("calm", "CLOSED");
  }

  private void heal(String model) {
    pods.provider.behave(request -> request.model().equals(model), Behaviour.healthy());
  }

  private String entries() throws IOException {
    return redis.ask("XRANGE", "breakwater:default", "-", "+");
  }

  /** Every JVM reads ten times a second, so news that has been repeated for 2 s has reached all. */
  private void awaitNewsOn(String model) {
    await("news on " + model)
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> {
              var postedAt = new LongSummaryStatistics();
              long entryTime = 0;
              for (String line : entries().lines().toList()) {
                if (line.matches("\\d+-\\d+")) {
                  entryTime = Long.parseLong(line.substring(0, line.indexOf('-')));
                } else if (line.endsWith(" " + model)) {
                  postedAt.accept(entryTime);
                }
              }
              return postedAt.getCount() > 1 && postedAt.getMax() - postedAt.getMin() >= 2000;
            });
  }

  private void awaitStates(String model, String state) {
    await(model + " to be " + state)
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(pods.states(model)).containsOnly(state));
  }

  private long timesOpened(String model) {
    return IntStream.range(0, JVMS)
        .mapToLong(pod -> (Long) pods.app(pod).attribute(Pods.breaker(model), "TimesOpened"))
        .sum();
  }

  private Instant lastChange(int pod, String model) {
    var change = (CompositeData) pods.app(pod).attribute(Pods.breaker(model), "LastChange");
    return Instant.parse((String) change.get("time"));
  }

  private void printDelays(String what, Instant first, String model) {
    List<Long> delays =
        IntStream.range(1, JVMS)
            .mapToObj(pod -> Duration.between(first, lastChange(pod, model)).toMillis())
            .toList();
    System.out.println("The others " + what + " after these milliseconds: " + delays);
    assertThat(delays).allMatch(delay -> delay >= 0);
  }
}
