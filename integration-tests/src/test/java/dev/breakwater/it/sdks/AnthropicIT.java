package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

class AnthropicIT extends AnthropicSuite {
  AnthropicIT() {
    super(driver("AnthropicDriver", "com.anthropic:anthropic-java:3.19.0"));
  }
}
