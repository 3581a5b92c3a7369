package dev.breakwater.observe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's place in its fleet: part of a {@link Status}.
 *
 * @param problem why it is not connected; null if it is
 * @param jvms those that have been heard lately, and this one
 * @param ignoredEntries those that were of another version, or could not be read
 */
public record FleetStatus(
    String name,
    boolean connected,
    @Nullable String problem,
    int jvms,
    long ignoredEntries,
    List<Share> shares) {

  /**
   * A limit that is divided at present.
   *
   * @param credential its one-way fingerprint
   * @param share this JVM's, from 0 to 1
   * @param callsPerSecond this JVM's part of a pace that the fleet has learned; 0 if there is none
   */
  public record Share(
      String target, String credential, int jvms, double share, double callsPerSecond) {}
}
