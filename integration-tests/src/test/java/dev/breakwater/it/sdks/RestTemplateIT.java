package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.sdks.Habits.Mark;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class RestTemplateIT extends SdkSuite {
  RestTemplateIT() {
    super(
        driver(
            "RestTemplateDriver",
            "org.springframework:spring-web:7.0.10",
            "com.fasterxml.jackson.core:jackson-databind:2.19.4"),
        Api.CHAT,
        Habits.repeating(0, Mark.UNMARKED));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "ResourceAccessException";
      case 400 -> "BadRequest";
      case 401 -> "Unauthorized";
      case 429 -> "TooManyRequests";
      default -> "ServiceUnavailable";
    };
  }
}
