package dev.breakwater.policy;

/**
 * What is left to this JVM of a limit that others use too. It delays calls, but only a configured
 * limit ever refuses one.
 *
 * @param share of the limits that settings and headers give, above 0 and at most 1
 * @param perSecond the pace to keep in place of a learned one; 0 to learn it alone
 * @param bucketSize how many calls the provider takes at once from this JVM, as far as is known
 * @param pausedUntil the end of a wait that the provider asked of another JVM
 * @param lapsesAt from then on the JVM is on its own again, starting from this pace
 */
public record Allotment(
    double share, double perSecond, double bucketSize, long pausedUntil, long lapsesAt) {
  public static final Allotment NONE = new Allotment(1, 0, 0, 0, 0);
}
