package dev.breakwater.cli;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.breakwater.observe.Status;
import dev.breakwater.observe.jmx.AgentMXBean;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/** Another JVM on this machine, through the JDK's attach mechanism. */
final class RunningJvm {
  /** An agent that is off registers its bean in its first round after JMX has come into use. */
  private static final long MILLIS_TO_NOTICE_JMX = 1_500;

  private final String pid;

  private RunningJvm(String pid) {
    this.pid = pid;
  }

  /** Attaching begins with a SIGQUIT, which would kill a process that is no JVM. */
  static RunningJvm of(long pid) throws Refused {
    ProcessHandle process =
        ProcessHandle.of(pid).orElseThrow(() -> new Refused("There is no process " + pid + "."));
    String id = Long.toString(pid);
    String program =
        process.info().command().map(path -> Path.of(path).getFileName().toString()).orElse("");
    if (!List.of("java", "java.exe", "javaw.exe").contains(program)
        && VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(id))) {
      throw new Refused("Process " + pid + " is not a JVM that this user can attach to.");
    }
    return new RunningJvm(id);
  }

  /** Returns once the agent has dealt with the argument. */
  void loadAgent(String argument) throws Refused {
    try {
      File jar = new File(Cli.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      ByteBuddyAgent.attach(jar, pid, argument);
    } catch (IllegalStateException | URISyntaxException failure) {
      throw cannotAttach(failure);
    }
  }

  @Nullable String property(String name) throws Refused, IOException {
    VirtualMachine jvm = connect();
    try {
      return jvm.getSystemProperties().getProperty(name);
    } finally {
      jvm.detach();
    }
  }

  /**
   * Null until the agent has a bean. This reads as JConsole does, because loading an agent only to
   * ask would make a newer JVM print a warning each time.
   */
  @SuppressWarnings("BanJNDI") // The address is the local stub of a JVM of the same user.
  @Nullable Status status() throws Refused, IOException, InterruptedException {
    VirtualMachine jvm = connect();
    try (JMXConnector connector =
        JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()))) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName name = new ObjectName(AgentMXBean.NAME);
      if (!server.isRegistered(name)) {
        Thread.sleep(MILLIS_TO_NOTICE_JMX);
      }
      return server.isRegistered(name)
          ? JMX.newMXBeanProxy(server, name, AgentMXBean.class).getStatus()
          : null;
    } catch (MalformedObjectNameException impossible) {
      throw new IllegalStateException(impossible);
    } finally {
      jvm.detach();
    }
  }

  private VirtualMachine connect() throws Refused {
    try {
      return VirtualMachine.attach(pid);
    } catch (AttachNotSupportedException | IOException failure) {
      throw cannotAttach(failure);
    }
  }

  private Refused cannotAttach(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new Refused("Cannot attach to " + pid + ": " + cause.getMessage(), failure);
  }
}
