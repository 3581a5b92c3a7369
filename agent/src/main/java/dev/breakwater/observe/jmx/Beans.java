package dev.breakwater.observe.jmx;

import dev.breakwater.log.Log;
import dev.breakwater.observe.Installation;
import dev.breakwater.observe.Ledger;
import dev.breakwater.observe.Snapshots;
import dev.breakwater.observe.Transition;
import dev.breakwater.route.Target;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

/** Keeps the platform's MBean server in step with the targets. One thread uses it at a time. */
public final class Beans {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[^,=:\"*?\n]+");

  private final Snapshots snapshots;
  private final AgentBean agent;
  private final Map<Target, Registered> breakers = new HashMap<>();
  private long syncedAt = -1;
  private boolean broken;

  private record Registered(ObjectName name, BreakerBean bean) {}

  public Beans(Snapshots snapshots, Installation installation) {
    this.snapshots = snapshots;
    this.agent = new AgentBean(snapshots, installation);
  }

  /** Whether someone has made an MBean server. Asking sets nothing up. */
  public static boolean isJmxInUse() {
    return !MBeanServerFactory.findMBeanServer(null).isEmpty();
  }

  /** Registers what is new since the last {@code targetsEver}, and then sends notifications. */
  public void tend(long targetsEver, List<Transition> news, ClassLoader appLoader) {
    if (targetsEver != syncedAt && !broken) {
      Thread thread = Thread.currentThread();
      ClassLoader ours = thread.getContextClassLoader();
      // The first use of JMX looks here for the MBean server builder that the app has named.
      thread.setContextClassLoader(appLoader);
      try {
        sync(ManagementFactory.getPlatformMBeanServer());
        syncedAt = targetsEver;
      } catch (JMException | RuntimeException refused) {
        broken = true;
        Log.warn("JMX is off, as the MBean server refused a bean: " + refused.getClass().getName());
      } finally {
        thread.setContextClassLoader(ours);
      }
    }
    for (Transition transition : news) {
      Registered breaker = breakers.get(transition.target());
      if (breaker != null) {
        breaker.bean.announce(transition);
      }
      agent.announce(transition);
    }
  }

  public void unregisterAll() {
    try {
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      unregisterBut(Set.of(), server);
      unregister(new ObjectName(AgentMXBean.NAME), server);
      syncedAt = -1;
    } catch (JMException bug) {
      Log.fault(bug);
    }
  }

  private void sync(MBeanServer server) throws JMException {
    List<Target> targets =
        snapshots.read().rows().stream()
            .sorted(Comparator.comparingLong(Ledger.Row::id))
            .map(Ledger.Row::target)
            .filter(Target::isInference)
            .toList();
    unregisterBut(Set.copyOf(targets), server);
    for (Target target : targets) {
      if (!breakers.containsKey(target)) {
        Registered breaker =
            new Registered(freeName(target, server), new BreakerBean(target, snapshots));
        server.registerMBean(breaker.bean, breaker.name);
        breakers.put(target, breaker);
      }
    }
    if (syncedAt < 0) {
      server.registerMBean(agent, new ObjectName(AgentMXBean.NAME));
    }
  }

  private void unregisterBut(Set<Target> kept, MBeanServer server) throws JMException {
    for (Map.Entry<Target, Registered> breaker : Map.copyOf(breakers).entrySet()) {
      if (!kept.contains(breaker.getKey())) {
        breakers.remove(breaker.getKey());
        unregister(breaker.getValue().name, server);
      }
    }
  }

  private static void unregister(ObjectName name, MBeanServer server) throws JMException {
    try {
      server.unregisterMBean(name);
    } catch (InstanceNotFoundException goneAlready) {
      // Anyone with access to the server may remove a bean.
    }
  }

  /** Of several origins with one provider and model, all but the first carry their origin too. */
  private static ObjectName freeName(Target target, MBeanServer server) throws JMException {
    String name =
        "breakwater:type=Breaker,provider="
            + value(target.provider())
            + ",model="
            + value(target.model());
    ObjectName plain = new ObjectName(name);
    return server.isRegistered(plain)
        ? new ObjectName(name + ",origin=" + value(target.origin()))
        : plain;
  }

  private static String value(String text) {
    return NEEDS_NO_QUOTES.matcher(text).matches() ? text : ObjectName.quote(text);
  }
}
