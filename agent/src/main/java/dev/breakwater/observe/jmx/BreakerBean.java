package dev.breakwater.observe.jmx;

import dev.breakwater.observe.Snapshots;
import dev.breakwater.observe.Status;
import dev.breakwater.policy.BreakerState;
import dev.breakwater.route.Target;
import org.jspecify.annotations.Nullable;

final class BreakerBean extends TrafficBean implements BreakerMXBean {
  private final Target target;
  private final Snapshots snapshots;

  BreakerBean(Target target, Snapshots snapshots) {
    this.target = target;
    this.snapshots = snapshots;
  }

  @Override
  public String getState() {
    return target.gate().state().name();
  }

  @Override
  public String getHealth() {
    return status().health();
  }

  @Override
  public String getOrigin() {
    return target.origin();
  }

  @Override
  public int getInFlight() {
    return status().inFlight();
  }

  @Override
  public int getWaitingCalls() {
    return status().waitingCalls();
  }

  @Override
  public double getUsualAnswerSeconds() {
    return status().usualAnswerSeconds();
  }

  @Override
  public @Nullable String getLastFailure() {
    return status().lastFailure();
  }

  @Override
  public @Nullable String getLastFailureTime() {
    return status().lastFailureTime();
  }

  @Override
  public Status.@Nullable Change getLastChange() {
    return status().lastChange();
  }

  @Override
  public @Nullable String getNextProbeTime() {
    return status().nextProbeTime();
  }

  @Override
  public void reset() {
    target.gate().force(BreakerState.CLOSED);
  }

  @Override
  public void forceOpen() {
    target.gate().force(BreakerState.FORCED_OPEN);
  }

  @Override
  public void forceClosed() {
    target.gate().force(BreakerState.FORCED_CLOSED);
  }

  @Override
  Status.Traffic traffic() {
    return status().traffic();
  }

  private Status.TargetStatus status() {
    return snapshots.of(target);
  }
}
