package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

@Tag("matrix")
class OpenAiAsyncIT extends OpenAiSuite {
  OpenAiAsyncIT() {
    super(driver("OpenAiDriver$Async", LIBRARY), 2);
  }
}
