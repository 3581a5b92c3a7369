package dev.breakwater.it.sdks;

import static dev.breakwater.it.sdks.SdkUnderTest.driver;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.sdks.Habits.Mark;
import org.junit.jupiter.api.Tag;

/** Signed requests take no route, and only the asynchronous client can stream. */
@Tag("matrix")
abstract class BedrockSuite extends PlainSdkSuite {
  BedrockSuite(String style) {
    super(
        driver("BedrockDriver$" + style, "software.amazon.awssdk:bedrockruntime:2.59.7"),
        Api.CHAT,
        Habits.repeating(2, Mark.MARKED).exceptAfter(529));
  }

  @Override
  public Reply answer() {
    String json =
        """
  {"output":{"message":{"role":"assistant","content":[{"text":"%s"}]}},"stopReason":"end_turn"}""";
    return Reply.json(200, json.formatted(TEXT));
  }

  @Override
  public Reply error(int status) {
    return error(status, "The mock provider failed");
  }

  @Override
  public Reply spentQuota() {
    return error(429, "Too many tokens per day, please wait before trying again.");
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "SdkClientException";
      case 400 -> "ValidationException";
      case 401 -> "AccessDeniedException";
      case 429 -> "ThrottlingException";
      case 503 -> "ServiceUnavailableException";
      default -> "BedrockRuntimeException";
    };
  }

  @Override
  public int refusalStatus() {
    return 529;
  }

  private Reply error(int status, String message) {
    return Reply.json(status, "{\"message\":\"" + message + "\"}")
        .header("x-amzn-errortype", exceptionFor(status));
  }
}
