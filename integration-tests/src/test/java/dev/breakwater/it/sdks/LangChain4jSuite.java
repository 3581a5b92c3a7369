package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.sdks.Habits.Mark;

abstract class LangChain4jSuite extends SdkSuite {
  LangChain4jSuite(String driver, String module, Api api) {
    super(
        driver(driver, "dev.langchain4j:" + module + ":1.24.0"),
        api,
        Habits.repeating(2, Mark.UNMARKED));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "RuntimeException";
      case 400 -> "InvalidRequestException";
      case 401 -> "AuthenticationException";
      case 429 -> "RateLimitException";
      default -> "InternalServerException";
    };
  }

  /** They take at most 1.5 s together. */
  @Override
  public int repeatsOfARefusal() {
    return 2;
  }
}
