package dev.breakwater.cli;

import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Loaded;
import dev.breakwater.config.Route;
import dev.breakwater.config.Settings;
import dev.breakwater.config.SettingsLoader;
import dev.breakwater.observe.Json;
import dev.breakwater.observe.Modules;
import dev.breakwater.observe.Status;
import dev.breakwater.runtime.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. It exits with 0 for done, 1 for refused or failed, and 2 for bad usage. */
@Command(
    name = "java -jar breakwater.jar",
    description =
        "Breakwater keeps an app alive through its AI providers' failures.%nTo use it: java -javaagent:breakwater.jar[=FILE] -jar app.jar",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT)
public final class Cli {
  private static final String PID = "The process id of a JVM of the same user.";

  private Cli() {}

  public static void main(String[] arguments) throws IOException {
    CommandLine commandLine = new CommandLine(new Cli());
    commandLine.getCommandSpec().version("Breakwater " + Launch.version());
    commandLine.setExpandAtFiles(false);
    commandLine.setExecutionExceptionHandler(
        (failure, command, parsed) -> {
          System.err.println(
              failure instanceof Refused ? failure.getMessage() : failure.toString());
          return 1;
        });
    System.exit(commandLine.execute(arguments));
  }

  @Command(
      description =
          "List every fault in a settings file, or else the effective settings and routes.")
  void check(@Parameters(paramLabel = "FILE", description = "The settings file.") Path file)
      throws Refused {
    Loaded loaded = SettingsLoader.load(file, System.getenv(), System.getProperties());
    loaded.notices().forEach(System.err::println);
    if (loaded.settings() == null) {
      throw new Refused(String.join("\n", loaded.faults()));
    }
    Settings settings = requireNonNull(loaded.settings());
    System.out.println(file + " is valid.");
    section("Settings", settings.effective().entrySet().stream().map(Object::toString).toList());
    section(
        "Routes, in the order in which they match",
        settings.routes().stream().map(Route::toString).toList());
    section("DRILL: calls will be failed or delayed on purpose", settings.drills());
  }

  @Command(description = "Guard a JVM that is running, with the clients that it has already.")
  void attach(
      @Parameters(index = "0", paramLabel = "PID", description = PID) long pid,
      @Parameters(
              index = "1",
              paramLabel = "FILE",
              arity = "0..1",
              description = "A settings file that the JVM can read.")
          @Nullable Path file)
      throws Refused, IOException {
    RunningJvm jvm = connect(pid);
    jvm.loadAgent(file == null ? "" : file.toAbsolutePath().toString());
    String refusal = jvm.property(Launch.REFUSAL_PROPERTY);
    if (refusal != null) {
      throw new Refused("The settings are refused, so nothing changes in " + pid + ":\n" + refusal);
    }
    String version = jvm.property(Launch.VERSION_PROPERTY);
    if (version == null) {
      throw new Refused("Breakwater could not start in " + pid + "; that JVM's stderr says why.");
    }
    System.out.println("Breakwater " + version + " is attached to " + pid + ".");
  }

  @Command(description = "Let a JVM's new calls pass untouched. Calls under way are seen through.")
  void detach(@Parameters(paramLabel = "PID", description = PID) long pid)
      throws Refused, IOException {
    RunningJvm jvm = connect(pid);
    versionIn(jvm, pid);
    jvm.loadAgent(Launch.DETACH);
    if (jvm.property(Launch.VERSION_PROPERTY) != null) {
      throw new Refused(
          "Breakwater could not detach from " + pid + "; that JVM's stderr says why.");
    }
    System.out.println("Breakwater is detached from " + pid + ".");
  }

  @Command(description = "Show the targets and breakers of a JVM that has the agent.")
  void status(
      @Parameters(paramLabel = "PID", description = PID) long pid,
      @Option(names = "--json", description = "Print all that /status would.") boolean json)
      throws Refused, IOException, InterruptedException {
    RunningJvm jvm = connect(pid);
    String version = versionIn(jvm, pid);
    Status status = jvm.status();
    if (json) {
      System.out.println(
          Json.of(status != null ? status : Map.of("version", version, "targets", List.of())));
    } else if (status == null) {
      System.out.println(
          "Breakwater " + version + " is in " + pid + ", and has seen no guarded call yet.");
    } else {
      System.out.print(StatusTable.of(status));
    }
  }

  private static RunningJvm connect(long pid) throws Refused {
    if (!Modules.isPresent("jdk.attach")) {
      throw new Refused("This command needs a JDK: this Java runtime lacks the module jdk.attach.");
    }
    return RunningJvm.of(pid);
  }

  private static String versionIn(RunningJvm jvm, long pid) throws Refused, IOException {
    String version = jvm.property(Launch.VERSION_PROPERTY);
    if (version == null) {
      throw new Refused("Breakwater is not attached to " + pid + ".");
    }
    return version;
  }

  private static void section(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      System.out.println();
      System.out.println(title);
      lines.forEach(line -> System.out.println("  " + line));
    }
  }
}
