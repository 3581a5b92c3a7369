package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import org.junit.jupiter.api.Tag;

@Tag("matrix")
class OpenAiAsyncIT extends OpenAiSuite {
  OpenAiAsyncIT() {
    super(driver("OpenAiDriver$Async", LIBRARY), 2);
  }
}
