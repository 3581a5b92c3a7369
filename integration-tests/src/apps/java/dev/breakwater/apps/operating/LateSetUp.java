package dev.breakwater.apps.operating;

import java.lang.management.ManagementFactory;
import java.net.http.HttpClient;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.ObjectName;

/** Waits for stdin to end, names its own log manager and MBean server builder, and calls a URL. */
public final class LateSetUp {
  private static volatile boolean built;

  private LateSetUp() {}

  public static final class Manager extends LogManager {}

  public static final class Builder extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(
        String domain, MBeanServer outer, MBeanServerDelegate delegate) {
      built = true;
      return super.newMBeanServer(domain, outer, delegate);
    }
  }

  public static void main(String[] args) throws Exception {
    System.in.readAllBytes();
    System.setProperty("java.util.logging.manager", Manager.class.getName());
    System.setProperty("javax.management.builder.initial", Builder.class.getName());
    System.out.println("own log manager: " + (LogManager.getLogManager() instanceof Manager));
    OneCall.chat(HttpClient.newHttpClient(), args[0]);
    // The agent is to be the first to ask for the server.
    var agent = new ObjectName("breakwater:type=Agent");
    while (!built || !ManagementFactory.getPlatformMBeanServer().isRegistered(agent)) {
      Thread.sleep(20);
    }
    System.out.println("own MBean server: " + built);
  }
}
