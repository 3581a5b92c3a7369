package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;

class SpringAi1AnthropicIT extends SpringAi1Suite {
  SpringAi1AnthropicIT() {
    super("Anthropic", Api.ANTHROPIC);
  }
}
