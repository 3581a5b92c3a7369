package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.sdks.Habits.Mark;

class GoogleIT extends SdkSuite {
  GoogleIT() {
    super(
        driver("GoogleDriver", "com.google.genai:google-genai:2.6.0"),
        Api.GEMINI,
        Habits.repeating(4, Mark.UNMARKED).exceptAfter(529));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "GenAiIOException";
      case 400, 401, 429 -> "ClientException";
      default -> "ServerException";
    };
  }

  @Override
  public int refusalStatus() {
    return 529;
  }

  /** Its whole loop takes up to half a minute. */
  @Override
  public int repeatsToWatch() {
    return 2;
  }
}
