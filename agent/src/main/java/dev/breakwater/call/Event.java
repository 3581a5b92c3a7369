package dev.breakwater.call;

import dev.breakwater.dialect.Usage;
import dev.breakwater.policy.BreakerChange;
import dev.breakwater.route.Target;
import org.jspecify.annotations.Nullable;

/**
 * What happens to calls, for whoever watches. Events arrive on a call's own path, often under a
 * lock, so a listener must be quick and must never block. Times are in nanoseconds.
 */
public sealed interface Event {

  record TargetAdded(Target target) implements Event {}

  record TargetDropped(Target target) implements Event {}

  record BreakerChanged(Target target, BreakerChange change) implements Event {}

  /**
   * An attempt is over, its stream included.
   *
   * @param setback null if it succeeded
   * @param firstOutput the time to a stream's first output, or -1
   */
  record AttemptEnded(
      Target target,
      @Nullable Setback setback,
      long duration,
      long firstOutput,
      @Nullable Usage usage)
      implements Event {}

  /** A call that had this setback on this target is being sent again, there or elsewhere. */
  record Retried(Target target, Setback setback) implements Event {}

  /** The app has been given its answer. The target is the one that it asked for. */
  record CallEnded(Target target, Outcome outcome, int attempts, long duration) implements Event {}

  /** What the agent would have done, had it not been in observe mode. */
  record Withheld(Target target, Action action) implements Event {
    public enum Action {
      RETRY,
      HOLD_OR_REFUSE,
      REROUTE
    }
  }

  /** A bug in the agent, which the call survived. */
  record Fault(Throwable cause) implements Event {}
}
