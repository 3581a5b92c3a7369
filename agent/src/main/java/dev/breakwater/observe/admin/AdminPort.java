package dev.breakwater.observe.admin;

import dev.breakwater.config.Settings;
import dev.breakwater.log.Log;
import dev.breakwater.observe.Modules;
import dev.breakwater.observe.Snapshots;
import dev.breakwater.policy.Scheduler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Opens, moves and closes the admin server as the settings say. One thread uses it at a time. */
public final class AdminPort {
  private static final String MODULE = "jdk.httpserver";

  private final Snapshots snapshots;
  private final Scheduler scheduler;
  private @Nullable AdminServer server;
  private @Nullable Settings settings;

  public AdminPort(Snapshots snapshots, Scheduler scheduler) {
    this.snapshots = snapshots;
    this.scheduler = scheduler;
    Modules.noteIfAbsent(MODULE, "the admin port is");
  }

  /** A port that was busy is tried again at the next reload. */
  public void tend(Settings current) {
    if (!current.equals(settings)) {
      boolean stays =
          server != null
              && settings != null
              && settings.adminPort() == current.adminPort()
              && settings.adminBind().equals(current.adminBind());
      if (!stays) {
        close();
        open(current.adminBind(), current.adminPort());
      }
      settings = current;
    }
    if (server != null) {
      server.sample();
    }
  }

  public void close() {
    if (server != null) {
      server.close();
    }
    server = null;
    settings = null;
  }

  private void open(String host, int port) {
    if (port == 0 || !Modules.isPresent(MODULE)) {
      return;
    }
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    String address = (bareIpv6 ? "[" + host + "]" : host) + ":" + port;
    try {
      server =
          new AdminServer(
              new InetSocketAddress(InetAddress.getByName(host), port), snapshots, scheduler);
      Log.info("the page and the metrics are at http://" + address + "/");
    } catch (IOException busy) {
      Log.error(
          "cannot listen on "
              + address
              + " (admin.bind, admin.port), and calls go on: "
              + busy.getMessage());
    }
  }
}
