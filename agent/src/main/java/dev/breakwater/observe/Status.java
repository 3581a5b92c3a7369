package dev.breakwater.observe;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the agent shows of itself. These records are the shape of {@code /status} and of JMX's
 * composite values alike, so they hold only what an MXBean maps to open types. Times are ISO 8601.
 *
 * @param settingsFaults why the last reading of the settings was refused; empty if it was not
 * @param unprotected the open targets with no usable fallback
 * @param clients each HTTP client that the app has loaded: "hooked", or why it is not
 * @param bufferedBytes of the requests and answers that are being held
 * @param targetsNotShown the least busy are left out of a long list, though not out of the totals
 * @param changes the newest first
 * @param fleet null unless this JVM is in one
 */
public record Status(
    String version,
    String mode,
    boolean healthy,
    List<String> unprotected,
    List<String> drills,
    Map<String, String> clients,
    Traffic totals,
    int waitingCalls,
    long bufferedBytes,
    List<TargetStatus> targets,
    int targetsNotShown,
    List<Change> changes,
    List<String> routes,
    @Nullable FleetStatus fleet,
    @Nullable String settingsFile,
    List<String> settingsFaults,
    Map<String, String> settings) {

  /**
   * One origin and model.
   *
   * @param inference false for the entry that stands for an origin's other calls
   * @param usualAnswerSeconds the recent time to a first output; 0 if unknown
   */
  public record TargetStatus(
      long id,
      String name,
      String provider,
      String model,
      String origin,
      boolean inference,
      String state,
      String health,
      int inFlight,
      int waitingCalls,
      double usualAnswerSeconds,
      Traffic traffic,
      @Nullable String lastFailure,
      @Nullable String lastFailureTime,
      @Nullable Change lastChange,
      @Nullable String nextProbeTime) {}

  /**
   * Counts since the start. A call counts for the target that it asked for, and an attempt for the
   * one that it was sent to.
   *
   * @param successRate of attempts, from 0 to 1; 1 where there were none
   * @param wouldHave what the agent held back from in observe mode
   */
  public record Traffic(
      long calls,
      long savedCalls,
      long failedCalls,
      Map<String, Long> outcomes,
      long attempts,
      long successes,
      long failures,
      double successRate,
      long retries,
      long timesOpened,
      WouldHave wouldHave,
      double meanCallSeconds,
      long inputTokens,
      long outputTokens,
      double cost) {}

  /** What enforce mode would have done. */
  public record WouldHave(long retried, long heldOrRefused, long rerouted) {}

  /** A breaker's change of state. */
  public record Change(String time, String target, String from, String to, String cause) {}
}
