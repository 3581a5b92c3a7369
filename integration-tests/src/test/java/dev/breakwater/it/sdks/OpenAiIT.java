package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

class OpenAiIT extends OpenAiSuite {
  OpenAiIT() {
    super(driver("OpenAiDriver$Blocking", LIBRARY), 2);
  }
}
