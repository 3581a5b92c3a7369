package dev.breakwater.it.sdks;

class BedrockBlockingIT extends BedrockSuite {
  BedrockBlockingIT() {
    super("Blocking");
  }
}
