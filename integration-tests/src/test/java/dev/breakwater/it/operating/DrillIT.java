package dev.breakwater.it.operating;

import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AGENT_BEAN;
import static dev.breakwater.it.operating.Rig.breaker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Received;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DrillIT {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void injectedFailuresAreRetriedAndRoutedAndNeverSent(boolean async) throws IOException {
    try (var rig =
        new Rig("DrillIT").withAdminPort().with("retry.max-delay=1ms", "retry.max-attempts=8")) {
      rig.with("route.r.match=primary/routed", "route.r.targets=primary/*, spare/backup")
          .with(
              "model.some.retry.max-attempts=20",
              "model.some.id=primary/some",
              "model.some.fault.error-rate=20%",
              "fault.status=529");
      rig.jvm.settings("provider.primary.fault.error-rate=100%");
      rig.start(async ? Clients.JDK_ASYNC : Clients.okHttpBlocking(Clients.OKHTTP_4));

      Outcome lost = rig.chat();
      expect(lost).status(529).outcome("exhausted", 8).header("x-breakwater-drill", "true");
      assertThat(lost.body()).contains("fault.error-rate");
      expect(rig.chat("routed")).status(200).outcome("fallback");
      assertThat(rig.primary.requestCount()).isZero();
      assertThat(rig.app().bulk(rig.request("some"), 500, 4)).containsOnlyKeys("200");
      assertThat(rig.primary.requestCount()).isEqualTo(500);
      assertThat((Long) rig.attribute(breaker("primary", "some"), "Retries")).isBetween(50L, 220L);

      assertThat(rig.log()).containsPattern("WARN DRILL: .*provider.primary.fault.error-rate=1");
      assertThat(Scrape.of(rig.get("/metrics")).sum("drill_active")).isOne();
      rig.rewriteSettings("provider.primary.fault.error-rate=100%", "mode=observe");
      rig.invoke(AGENT_BEAN, "reload");
      expect(rig.chat()).status(200).untouched();
      assertThat(rig.json("/status").get("drills")).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDelayCountsAsTheProvidersTimeAndYieldsToTheApp(boolean async) {
    try (var rig = new Rig("DrillIT").with("fault.delay=1h", "retry.max-attempts=1")) {
      rig.with("model.s.id=primary/short", "model.s.fault.delay=300ms")
          .with("model.t.id=primary/timed", "model.t.timeout.attempt=100ms")
          .start(async ? Clients.JDK_ASYNC : Clients.JDK_BLOCKING);
      rig.chat("short");

      Outcome slow = rig.chat("short");
      expect(slow).status(200).untouched();
      assertThat(slow.elapsed()).isGreaterThanOrEqualTo(Duration.ofMillis(300));
      expect(rig.chat("timed")).failedWith(HttpTimeoutException.class);
      expect(rig.app().call(rig.request("main").withTimeout(Duration.ofMillis(200))))
          .failedWithIoError();
      var waiting = rig.app().begin(rig.request("held"));
      await("the delay to begin")
          .until(() -> rig.attribute(breaker("primary", "held"), "InFlight").equals(1));
      if (async) {
        waiting.cancel();
      } else {
        waiting.interrupt();
      }
      assertThat(waiting.readAll().failure()).isNotNull();
      await("its permit to return")
          .until(() -> rig.attribute(breaker("primary", "held"), "InFlight").equals(0));
      assertThat(rig.primary.requests()).map(Received::model).containsOnly("short");
    }
  }
}
