package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import org.junit.jupiter.api.Tag;

@Tag("matrix")
class SpringAi2AnthropicIT extends AnthropicSuite {
  SpringAi2AnthropicIT() {
    super(driver("SpringAi2Driver$Anthropic", SpringAi2OpenAiIT.LIBRARIES));
  }

  /** Its older core of anthropic-java has one type for every 5xx. */
  @Override
  public String exceptionFor(int status) {
    return status >= 500 ? "InternalServerException" : super.exceptionFor(status);
  }
}
