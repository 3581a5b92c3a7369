package dev.breakwater.apps.hosts;

import java.lang.management.ManagementFactory;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/**
 * Calls twice through the {@link Chat} that its argument names and once through the JDK's client.
 * Then it prints what JMX says is hooked.
 */
public final class TwoClients {
  private TwoClients() {}

  public static void main(String[] args) throws Exception {
    Chat named = (Chat) Class.forName(args[0]).getConstructor().newInstance();
    System.out.println(named.call());
    System.out.println(named.call());
    System.out.println(new JdkChat().call());

    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    var agent = new ObjectName("breakwater:type=Agent");
    while (!server.isRegistered(agent)) {
      Thread.sleep(20);
    }
    for (Object row : ((TabularData) server.getAttribute(agent, "HookedClients")).values()) {
      CompositeData client = (CompositeData) row;
      System.out.println(client.get("key") + ": " + client.get("value"));
    }
  }
}
