package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;

class SpringAi1OpenAiIT extends SpringAi1Suite {
  SpringAi1OpenAiIT() {
    super("OpenAi", Api.CHAT);
  }
}
