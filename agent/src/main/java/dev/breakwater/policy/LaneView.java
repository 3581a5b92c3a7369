package dev.breakwater.policy;

/**
 * What one credential's calls to a target have met with. Counts run from the lane's first call, and
 * an instant that never was is {@link Scheduler#LONG_AGO}.
 *
 * @param scarce whether a limit is configured, or headers show one to be running out
 * @param refused attempts that were answered with a 429
 * @param pausedAt when the latest 429 that paused the lane was sent
 * @param passedAt when the latest attempt that produced output was sent
 */
public record LaneView(
    long credential,
    boolean scarce,
    long arrivals,
    int waiting,
    long sent,
    long refused,
    long pausedAt,
    long pauseEnds,
    long passedAt) {}
