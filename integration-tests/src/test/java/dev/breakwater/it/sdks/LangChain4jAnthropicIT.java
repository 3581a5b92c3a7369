package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;
import org.junit.jupiter.api.Tag;

@Tag("matrix")
class LangChain4jAnthropicIT extends LangChain4jSuite {
  LangChain4jAnthropicIT() {
    super("LangChain4jAnthropicDriver", "langchain4j-anthropic", Api.ANTHROPIC);
  }

  /** Nothing tells its requests from Spring AI's. */
  @Override
  public int refusalStatus() {
    return 429;
  }
}
