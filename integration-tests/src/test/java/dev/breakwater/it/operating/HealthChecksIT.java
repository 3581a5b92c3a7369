package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AGENT_BEAN;
import static dev.breakwater.it.operating.Rig.ROUTE;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static dev.breakwater.it.operating.Rig.breaker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.mock.Transport;
import org.junit.jupiter.api.Test;

class HealthChecksIT {
  private static final String FAILING = "primary: health checks fail";
  private static final String OFTEN = "provider.primary.health.interval=20ms";

  @Test
  void anIdleAppIsSteeredAwayBeforeACallFailsAndBackAgain() {
    try (var rig =
        new Rig("HealthChecksIT").with(ROUTE).with(OFTEN, "provider.primary.api-key=sk-check")) {
      rig.primary.script(CHAT.error(503));
      rig.start().awaitLog(FAILING + " (503)");

      expect(rig.chat()).status(200).outcome("fallback", 1);
      assertThat(rig.attribute(breaker("primary", "main"), "Health")).isEqualTo("UNHEALTHY");
      assertThat(rig.primary.requests())
          .hasSizeGreaterThan(1)
          .allSatisfy(
              check -> {
                assertThat(check.method() + " " + check.path()).isEqualTo("GET /v1/models");
                assertThat(check.headers()).containsEntry("authorization", "Bearer sk-check");
              });

      rig.primary.behave(Behaviour.healthy());
      rig.awaitLog("primary: health checks no longer fail");
      expect(rig.chat()).status(200).untouched();
      assertThat(rig.attribute(AGENT_BEAN, "Attempts")).as("checks are not calls").isEqualTo(2L);
    }
  }

  @Test
  void aCheckIsInTheProvidersDialectAndHasItsHeaders() {
    try (var rig = new Rig("HealthChecksIT").with(OFTEN, "provider.primary.api-key=sk-check")) {
      rig.with("provider.primary.dialect=anthropic", "provider.primary.header.x-team=blue").start();

      await("a check").until(() -> !rig.primary.requests().isEmpty());

      assertThat(rig.primary.requests().get(0).headers())
          .containsEntry("x-api-key", "sk-check")
          .containsEntry("x-team", "blue")
          .doesNotContainKey("authorization");
    }
  }

  @Test
  void aTimeoutOrARefusedConnectionIsAFailure() {
    try (var rig = new Rig("HealthChecksIT").with("health.interval=20ms", "health.timeout=1s")) {
      rig.primary.script(Reply.hang());
      rig.spare.close();
      rig.start().awaitLog(FAILING + " (timeout)");
      rig.awaitLog("spare: health checks fail (no_connection)");
    }
  }

  @Test
  void loneFailuresRejectionsRedirectsAndUntrustedCertificatesAreNoOutage() {
    try (var secure = MockProvider.start(Transport.TLS_HTTP2);
        var rig = new Rig("HealthChecksIT").with(ROUTE).with(OFTEN)) {
      rig.with("provider.primary.health.probe=completion", "model.m.id=primary/probed")
          .with("provider.secure.url=" + secure.url(), "provider.secure.health.interval=20ms");
      rig.primary.scriptModel(
          "probed",
          CHAT.error(503),
          CHAT.answer("probed", "Hi"),
          CHAT.error(503),
          Reply.status(307).header("location", rig.spare.url() + "/elsewhere"),
          CHAT.error(401).header("www-authenticate", "Basic realm=\"r\""),
          CHAT.error(401),
          CHAT.error(400));
      rig.start().chat();
      await("many checks")
          .until(() -> rig.primary.requests("probed").size() > 9 && secure.connectionCount() > 3);

      expect(rig.chat()).status(200).untouched();
      assertThat(rig.log()).doesNotContain("health checks", "fault");
      assertThat(rig.spare.requestCount()).isZero();
      assertThat(rig.primary.requests("probed").get(0).json().path("max_tokens").asInt())
          .isGreaterThan(1);
    }
  }

  @Test
  void aPassingModelListDoesNotOutrankFailingCalls() {
    try (var rig = new Rig("HealthChecksIT").with(TRIPS).with(OFTEN).start()) {
      rig.primary.scriptModel("main", CHAT.error(503));
      rig.chat();
      long before = rig.primary.requestCount();
      await("more checks").until(() -> rig.primary.requestCount() > before + 3);

      expect(rig.chat()).refused(503, "circuit-open");
      assertThat(rig.attribute(breaker("primary", "main"), "Health")).isEqualTo("UNHEALTHY");
      assertThat(rig.spare.requestCount())
          .as("requests to a provider with no health.interval")
          .isZero();
    }
  }
}
