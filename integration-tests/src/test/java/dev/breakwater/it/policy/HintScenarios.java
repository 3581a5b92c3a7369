package dev.breakwater.it.policy;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Scene.MODEL;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;

/** What a provider says about waiting counts, in any form, and nonsense does no harm. */
interface HintScenarios {
  @Scenario("retry.max-delay=50ms")
  default void everyFormOfHintIsObeyedEvenPastTheLongestBackoff(Scene scene) {
    Reply limited = CHAT.error(429);
    Map.of(
            "fraction", limited.header("retry-after", "0.6"),
            "millis", limited.header("retry-after-ms", "600").header("retry-after", "0"),
            "azure", limited.header("x-ms-retry-after-ms", "600"),
            "aws", limited.header("x-amz-retry-after", "600"),
            "message", CHAT.error(429, "rate_limit_exceeded", "Please try again in 0.6s."),
            "outage", CHAT.error(503).header("retry-after-ms", "600"))
        .forEach((model, hint) -> expectWait(scene, CHAT, model, hint, ofMillis(600)));
  }

  @Scenario
  default void aDateIsMeasuredFromTheProvidersOwnClock(Scene scene) {
    ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
    Reply hint =
        CHAT.error(429)
            .header("date", DateTimeFormatter.RFC_1123_DATE_TIME.format(now.plusHours(1)))
            .header(
                "retry-after",
                DateTimeFormatter.RFC_1123_DATE_TIME.format(now.plusHours(1).plusSeconds(2)));

    expectWait(scene, CHAT, MODEL, hint, ofSeconds(2));
  }

  @Scenario
  default void aHintInTheBodyIsObeyedAndTheWordQuotaIsNotFinal(Scene scene) {
    String body =
        """
        {"error":{"code":429,"message":"You exceeded your current quota.",
        "status":"RESOURCE_EXHAUSTED","details":[
        {"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"1.5s"}]}}""";

    expectWait(scene, Api.GEMINI, MODEL, Reply.json(429, body), ofMillis(1500));
  }

  @Scenario
  default void anUnreadableOrPastHintMeansTheNormalBackoff(Scene scene) {
    List<String> hints = List.of("0,120", "-1", "NaN", "soon", "Wed, 21 Oct 2015 07:28:00 GMT");
    for (int i = 0; i < hints.size(); i++) {
      Reply hint = CHAT.error(429).header("retry-after", hints.get(i));
      expectWait(scene, CHAT, "model" + i, hint, Duration.ZERO);
    }
  }

  @Scenario
  default void aHintOfADayOrMoreIsAnsweredNowAndStopsTheSdksOwnWait(Scene scene) {
    for (String seconds : List.of("86400", "9".repeat(30))) {
      Reply hint = CHAT.error(429).header("retry-after", seconds);
      scene.primary().scriptModel(seconds, hint, scene.answer());

      expect(scene.call(scene.chat(seconds))).is(hint).header("x-should-retry", "false");
      assertThat(scene.primary().requests(seconds)).hasSize(1);
    }
  }

  @Scenario
  default void a429PausesOtherCallsWithThatKeyAndModelOnly(Scene scene) {
    Reply hint = CHAT.error(429).header("retry-after", "50");
    scene.primary().scriptModel(MODEL, hint, scene.answer());
    expect(scene.call(scene.chat().withTimeout(ofSeconds(20)))).is(hint);

    expect(scene.call(scene.chat().withTimeout(ofSeconds(20)))).refused(429, "throttled");
    expect(scene.call(scene.chat("other"))).status(200).untouched();
    expect(scene.call(scene.chat().header("authorization", "Bearer second"))).is(scene.answer());
  }

  @Scenario("retry.max-attempts=1")
  default void aNewCallWaitsOutAShortPause(Scene scene) {
    scene.primary().script(CHAT.error(429).header("retry-after", "2"), scene.answer());
    expect(scene.call(scene.chat())).status(429);

    expect(scene.call(scene.chat())).is(scene.answer());
    assertThat(scene.awaitRequest(2).since(scene.awaitRequest(1)))
        .isGreaterThanOrEqualTo(ofSeconds(2));
  }

  private static void expectWait(Scene scene, Api api, String model, Reply hint, Duration wait) {
    Reply answer = api.answer(model, "Done");
    scene.primary().scriptModel(model, hint, answer);

    expect(scene.call(scene.inference(api, model, false))).is(answer).outcome("recovered", 2);

    List<Received> sent = scene.primary().requests(model);
    assertThat(sent.get(1).since(sent.get(0))).as(model).isGreaterThanOrEqualTo(wait);
  }
}
