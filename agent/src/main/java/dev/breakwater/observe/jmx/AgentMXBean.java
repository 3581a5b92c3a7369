package dev.breakwater.observe.jmx;

import dev.breakwater.observe.Status;
import java.util.List;
import java.util.Map;

/** The agent as a whole: see {@link Status}. Its counts are totals. */
public interface AgentMXBean extends TrafficAttributes {
  String NAME = "breakwater:type=Agent";

  String getVersion();

  String getMode();

  boolean isHealthy();

  Map<String, String> getHookedClients();

  Map<String, String> getSettings();

  List<String> getSettingsFaults();

  List<String> getRoutes();

  List<String> getDrills();

  int getWaitingCalls();

  Status getStatus();

  /** Reads the settings again, and says what came of it. */
  String reload();
}
