package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;

class LangChain4jOpenAiIT extends LangChain4jSuite {
  LangChain4jOpenAiIT() {
    super("LangChain4jOpenAiDriver", "langchain4j-open-ai", Api.CHAT);
  }
}
