package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Scenario;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.puppet.Outcome;
import dev.breakwater.it.sdks.Habits.Mark;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class FeignIT extends SdkSuite {
  FeignIT() {
    super(
        driver(
            "FeignDriver",
            "io.github.openfeign:feign-core:13.17",
            "com.fasterxml.jackson.core:jackson-databind:2.19.4"),
        Api.CHAT,
        new Habits(Mark.UNMARKED, status -> status == Habits.RESET ? 4 : 0));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "RetryableException";
      case 400 -> "BadRequest";
      case 401 -> "Unauthorized";
      case 429 -> "TooManyRequests";
      default -> "ServiceUnavailable";
    };
  }

  /**
   * Feign throws this only for an error that has a {@code Retry-After}, once it has repeated it.
   */
  @Override
  public String exceptionForARefusal() {
    return "RetryableException";
  }

  @Override
  public int repeatsOfARefusal() {
    return 4;
  }

  @Scenario({"breaker.failure-threshold=1", "breaker.open-duration=1m", "breaker.hold=0s"})
  void aRefusalHasARetryAfterThatFeignDoesNotSleepThrough(Scene scene) {
    scene.primary().script(error(503));
    scene.call(prompt(scene));

    Outcome refused = scene.call(prompt(scene));

    assertThat(refused.failure().trace()).contains("[503", "Retry after 0 ms");
  }

  /** Five such waits would outlast the harness's patience. */
  @Scenario({"limit.max-concurrent=1", "retry.max-elapsed=7s"})
  void theRepeatsOfARefusalDoNotWaitAgain(Scene scene) {
    var released = new CompletableFuture<Void>();
    scene.primary().script(answer().after(released));
    App.Running inFlight = scene.begin(prompt(scene));
    scene.awaitRequest(1);

    Outcome refused = scene.call(prompt(scene));

    assertThat(refused.failure().trace()).contains("limit.max-concurrent");
    assertThat(refused.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(7));
    released.complete(null);
    expectText(inFlight.readAll(), TEXT);
    expectText(scene.call(prompt(scene)), TEXT);
  }
}
