package dev.breakwater.observe.jmx;

import dev.breakwater.observe.FleetStatus;
import dev.breakwater.observe.Status;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  /** Null unless this JVM is in a fleet. */
  @Nullable FleetStatus getFleet();

  int getWaitingCalls();

  long getBufferedBytes();

  Status getStatus();

  /** Reads the settings again, and says what came of it. */
  String reload();
}
