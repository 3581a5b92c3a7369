package dev.breakwater.observe;

import dev.breakwater.policy.BreakerChange;
import dev.breakwater.policy.BreakerState;
import dev.breakwater.route.Target;
import java.time.Instant;

/**
 * A breaker's change of state, with its time.
 *
 * @param lastFailure the status and code of the failure before it, or empty
 */
public record Transition(
    Target target, BreakerChange change, long epochMillis, String lastFailure) {

  /** Whether it stops calls that were passing. */
  boolean opens() {
    return change.from().letsCallsPass() && !change.to().letsCallsPass();
  }

  /** Whether it is one of the steps that go round and round while an outage lasts. */
  boolean isProbing() {
    return change.to() == BreakerState.HALF_OPEN
        || (change.from() == BreakerState.HALF_OPEN && change.to() == BreakerState.OPEN);
  }

  String cause() {
    boolean byFailure = change.to() == BreakerState.OPEN && !lastFailure.isEmpty();
    return byFailure ? change.cause() + "; last failure " + lastFailure : change.cause();
  }

  Status.Change toStatus() {
    return new Status.Change(
        Instant.ofEpochMilli(epochMillis).toString(),
        target.name(),
        change.from().name(),
        change.to().name(),
        cause());
  }

  /** One line, whatever the model is named. */
  public String describe() {
    return target.printableName()
        + ": "
        + change.from()
        + " -> "
        + change.to()
        + " ("
        + cause()
        + ")";
  }
}
