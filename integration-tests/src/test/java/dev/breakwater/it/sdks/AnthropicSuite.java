package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.sdks.Habits.Mark;

/** anthropic-java, and what is built on it. */
abstract class AnthropicSuite extends SdkSuite {
  AnthropicSuite(Client client) {
    super(client, Api.ANTHROPIC, Habits.repeating(2, Mark.MARKED));
  }

  @Override
  public String exceptionFor(int status) {
    return switch (status) {
      case Habits.RESET -> "AnthropicIoException";
      case 400 -> "BadRequestException";
      case 401 -> "UnauthorizedException";
      default -> "ServiceUnavailableException";
    };
  }
}
