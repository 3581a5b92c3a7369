package dev.breakwater.policy;

/** A breaker's change of state. The cause holds no text from the app or the provider. */
public record BreakerChange(BreakerState from, BreakerState to, String cause) {}
