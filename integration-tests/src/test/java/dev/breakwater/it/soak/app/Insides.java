package dev.breakwater.it.soak.app;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The agent in this JVM, as the soak looks into it and reloads it. */
final class Insides {
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final ObjectName agent = new ObjectName("breakwater:type=Agent");

  Insides() throws JMException {}

  boolean isShown() {
    return server.isRegistered(agent);
  }

  void reload() throws JMException {
    server.invoke(agent, "reload", null, null);
  }

  long count(String attribute) throws JMException {
    return ((Number) server.getAttribute(agent, attribute)).longValue();
  }

  /** Of all targets, although JMX shows only the busiest. */
  long permitsAndSeats() throws ReflectiveOperationException, JMException {
    long held = count("WaitingCalls") + ((Number) field(guard(), "blockedThreads")).longValue();
    for (Object target : (Iterable<?>) ask(ask(guard(), "targets"), "all")) {
      held += (Integer) ask(ask(target, "gate"), "inFlight");
    }
    return held;
  }

  static List<Thread> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("breakwater"))
        .toList();
  }

  private static Object guard() throws ReflectiveOperationException {
    Class<?> loaderType = Class.forName("dev.breakwater.boot.AgentLoader");
    var loader = (ClassLoader) field(loaderType, "instance");
    return field(field(loader.loadClass("dev.breakwater.runtime.Launch"), "agent"), "guard");
  }

  private static Object ask(Object of, String method) throws ReflectiveOperationException {
    return of.getClass().getMethod(method).invoke(of);
  }

  /** Of a class, it reads a static field. */
  private static Object field(Object of, String name) throws ReflectiveOperationException {
    Field field = (of instanceof Class<?> type ? type : of.getClass()).getDeclaredField(name);
    field.setAccessible(true);
    return field.get(of);
  }
}
