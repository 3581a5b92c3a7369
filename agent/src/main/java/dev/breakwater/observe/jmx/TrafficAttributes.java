package dev.breakwater.observe.jmx;

import dev.breakwater.observe.Status;
import java.util.Map;

/** The counts of {@link Status.Traffic}, each an attribute of its own so that it can be charted. */
public interface TrafficAttributes {
  long getCalls();

  long getSavedCalls();

  long getFailedCalls();

  Map<String, Long> getOutcomes();

  long getAttempts();

  long getSuccesses();

  long getFailures();

  double getSuccessRate();

  long getRetries();

  long getTimesOpened();

  long getWouldHaveRetried();

  long getWouldHaveHeldOrRefused();

  long getWouldHaveRerouted();

  long getInputTokens();

  long getOutputTokens();

  double getCost();
}
