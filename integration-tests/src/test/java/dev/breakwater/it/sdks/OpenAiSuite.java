package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.sdks.Habits.Mark;

/** openai-java, and what is built on it. */
abstract class OpenAiSuite extends SdkSuite {
  static final String LIBRARY = "com.openai:openai-java:4.109.0";

  OpenAiSuite(Client client, int repeats) {
    super(client, Api.CHAT, Habits.repeating(repeats, Mark.MARKED));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "OpenAIIoException";
      case 400 -> "BadRequestException";
      case 401 -> "UnauthorizedException";
      case 429 -> "RateLimitException";
      default -> "InternalServerException";
    };
  }
}
