package dev.breakwater.it.sdks;

class BedrockAsyncRepeatsIT extends BedrockSuite {
  BedrockAsyncRepeatsIT() {
    super("Async");
  }
}
