package dev.breakwater.dialect;

/** The tokens that an answer reports. Cached input and reasoning output are included. */
public record Usage(long inputTokens, long outputTokens) {}
