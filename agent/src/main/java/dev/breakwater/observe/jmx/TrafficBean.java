package dev.breakwater.observe.jmx;

import dev.breakwater.observe.Status;
import dev.breakwater.observe.Transition;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.AttributeChangeNotification;
import javax.management.MBeanNotificationInfo;
import javax.management.NotificationBroadcasterSupport;

/**
 * What both kinds of bean have: counts, and a notification for each change of a breaker's state.
 */
abstract class TrafficBean extends NotificationBroadcasterSupport implements TrafficAttributes {
  private final AtomicLong sequence = new AtomicLong();

  TrafficBean() {
    super(
        new MBeanNotificationInfo(
            new String[] {AttributeChangeNotification.ATTRIBUTE_CHANGE},
            AttributeChangeNotification.class.getName(),
            "A breaker changed its state"));
  }

  abstract Status.Traffic traffic();

  void announce(Transition transition) {
    sendNotification(
        new AttributeChangeNotification(
            this,
            sequence.incrementAndGet(),
            transition.epochMillis(),
            transition.describe(),
            "State",
            String.class.getName(),
            transition.change().from().name(),
            transition.change().to().name()));
  }

  @Override
  public long getCalls() {
    return traffic().calls();
  }

  @Override
  public long getSavedCalls() {
    return traffic().savedCalls();
  }

  @Override
  public long getFailedCalls() {
    return traffic().failedCalls();
  }

  @Override
  public Map<String, Long> getOutcomes() {
    return traffic().outcomes();
  }

  @Override
  public long getAttempts() {
    return traffic().attempts();
  }

  @Override
  public long getSuccesses() {
    return traffic().successes();
  }

  @Override
  public long getFailures() {
    return traffic().failures();
  }

  @Override
  public double getSuccessRate() {
    return traffic().successRate();
  }

  @Override
  public long getRetries() {
    return traffic().retries();
  }

  @Override
  public long getTimesOpened() {
    return traffic().timesOpened();
  }

  @Override
  public long getWouldHaveRetried() {
    return traffic().wouldHave().retried();
  }

  @Override
  public long getWouldHaveHeldOrRefused() {
    return traffic().wouldHave().heldOrRefused();
  }

  @Override
  public long getWouldHaveRerouted() {
    return traffic().wouldHave().rerouted();
  }

  @Override
  public long getInputTokens() {
    return traffic().inputTokens();
  }

  @Override
  public long getOutputTokens() {
    return traffic().outputTokens();
  }

  @Override
  public double getCost() {
    return traffic().cost();
  }
}
