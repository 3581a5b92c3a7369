package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.sdks.Habits.Mark;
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
}
