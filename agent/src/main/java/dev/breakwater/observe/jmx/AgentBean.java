package dev.breakwater.observe.jmx;

import dev.breakwater.observe.FleetStatus;
import dev.breakwater.observe.Installation;
import dev.breakwater.observe.Snapshots;
import dev.breakwater.observe.Status;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class AgentBean extends TrafficBean implements AgentMXBean {
  private final Snapshots snapshots;
  private final Installation installation;

  AgentBean(Snapshots snapshots, Installation installation) {
    this.snapshots = snapshots;
    this.installation = installation;
  }

  @Override
  public String getVersion() {
    return installation.version();
  }

  @Override
  public String getMode() {
    return snapshots.status().mode();
  }

  @Override
  public boolean isHealthy() {
    return snapshots.status().healthy();
  }

  @Override
  public Map<String, String> getHookedClients() {
    return installation.clients();
  }

  @Override
  public Map<String, String> getSettings() {
    return snapshots.status().settings();
  }

  @Override
  public List<String> getSettingsFaults() {
    return installation.settingsFaults();
  }

  @Override
  public List<String> getRoutes() {
    return snapshots.status().routes();
  }

  @Override
  public List<String> getDrills() {
    return snapshots.status().drills();
  }

  @Override
  public @Nullable FleetStatus getFleet() {
    return installation.fleet();
  }

  @Override
  public int getWaitingCalls() {
    return snapshots.status().waitingCalls();
  }

  @Override
  public long getBufferedBytes() {
    return snapshots.status().bufferedBytes();
  }

  @Override
  public Status getStatus() {
    return snapshots.status();
  }

  @Override
  public String reload() {
    List<String> faults = installation.reload();
    return faults.isEmpty()
        ? "Reloaded"
        : "Refused, so nothing changes:\n" + String.join("\n", faults);
  }

  @Override
  Status.Traffic traffic() {
    return snapshots.status().totals();
  }
}
