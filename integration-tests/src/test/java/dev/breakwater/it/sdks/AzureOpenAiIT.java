package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.sdks.Habits.Mark;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class AzureOpenAiIT extends SdkSuite {
  AzureOpenAiIT() {
    super(
        driver("AzureOpenAiDriver", "com.azure:azure-ai-openai:1.0.0-beta.16")
            .over(Transport.TLS_HTTP1),
        Api.CHAT,
        Habits.repeating(3, Mark.MARKED));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "UncheckedIOException";
      case 401 -> "ClientAuthenticationException";
      default -> "HttpResponseException";
    };
  }

  @Override
  public int refusalStatus() {
    return 424;
  }
}
