package dev.breakwater.sim;

/** What stands between the simulated app and its provider. */
public enum Contender {
  NOTHING(false, false),
  OPENAI_JAVA(true, false),
  AGENT(false, true),
  OPENAI_JAVA_ON_AGENT(true, true);

  final boolean sdkRetries;
  final boolean agent;

  Contender(boolean sdkRetries, boolean agent) {
    this.sdkRetries = sdkRetries;
    this.agent = agent;
  }
}
