package dev.breakwater.demo;

import java.time.Duration;

/**
 * A spell of bad weather at the primary provider, and the settings that the agent meets it with.
 */
enum Act {
  STORM(
      "Act 1. A storm: the provider fails 3 requests in 10, and is down from second 1 to 4.",
      "storm.properties",
      30) {
    @Override
    double failureRate(Duration time) {
      return time.toSeconds() >= 1 && time.toSeconds() < 4 ? 1 : 0.3;
    }
  },
  OUTAGE(
      "Act 2. The provider is down for good. All steps but one have a fallback model.",
      "outage.properties",
      10) {
    @Override
    double failureRate(Duration time) {
      return 1;
    }
  };

  final String title;
  final String settingsFile;
  final int customers;

  Act(String title, String settingsFile, int customers) {
    this.title = title;
    this.settingsFile = settingsFile;
    this.customers = customers;
  }

  /** The share of requests that the primary fails, this long into the act. */
  abstract double failureRate(Duration time);
}
