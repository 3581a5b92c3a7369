package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import org.junit.jupiter.api.Tag;

@Tag("matrix")
class SpringAi2OpenAiIT extends OpenAiSuite {
  static final String[] LIBRARIES = {
    "bom:org.springframework.boot:spring-boot-dependencies:4.1.3",
    "bom:org.springframework.ai:spring-ai-bom:2.0.2",
    "org.springframework.ai:spring-ai-openai",
    "org.springframework.ai:spring-ai-anthropic"
  };

  SpringAi2OpenAiIT() {
    super(driver("SpringAi2Driver$OpenAi", LIBRARIES), 3);
  }
}
