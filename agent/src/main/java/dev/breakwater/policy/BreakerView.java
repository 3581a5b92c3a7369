package dev.breakwater.policy;

/**
 * What a breaker knows at first hand. An instant that never was is {@link Scheduler#LONG_AGO}.
 *
 * @param arrivals the calls that have come while it was open
 * @param downSince when the present outage began, if this JVM's own attempts show one
 * @param triedAt when it last sent a probe or saw a failure
 * @param passedAt when the latest attempt that produced output was sent
 * @param recoveredAt when it last saw an outage end
 * @param closedAt when it last closed, for whatever reason
 * @param orderedAt when an operator last gave it an order
 */
public record BreakerView(
    BreakerState state,
    long arrivals,
    long downSince,
    long triedAt,
    long passedAt,
    long recoveredAt,
    long closedAt,
    long orderedAt) {}
