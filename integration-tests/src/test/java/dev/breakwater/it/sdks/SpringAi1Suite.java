package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.sdks.Habits.Mark;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
abstract class SpringAi1Suite extends SdkSuite {
  SpringAi1Suite(String module, Api api) {
    super(
        driver(
            "SpringAi1Driver$" + module,
            "bom:org.springframework.boot:spring-boot-dependencies:3.5.16",
            "bom:org.springframework.ai:spring-ai-bom:1.1.2",
            "org.springframework.ai:spring-ai-openai",
            "org.springframework.ai:spring-ai-anthropic",
            "io.projectreactor.netty:reactor-netty-http"),
        api,
        Habits.repeating(9, Mark.UNMARKED).exceptAfter(429));
  }

  @Override
  public String exceptionFor(int status) {
    return "NonTransientAiException";
  }

  @Override
  public int refusalStatus() {
    return 429;
  }

  /** Its whole loop takes 19 minutes. */
  @Override
  public int repeatsToWatch() {
    return 2;
  }
}
