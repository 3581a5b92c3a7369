package dev.breakwater.policy;

/**
 * What a response said about one limit.
 *
 * @param untilFull nanoseconds until the bucket is full again, or -1 if unknown
 */
public record Allowance(long limit, long remaining, long untilFull) {}
