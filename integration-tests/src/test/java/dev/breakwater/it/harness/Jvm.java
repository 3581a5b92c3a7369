package dev.breakwater.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes a JVM to fork. By default it runs the packaged agent with a settings file. */
public final class Jvm {
  public static final Path AGENT = Path.of(System.getProperty("it.agent")).normalize();
  public static final Path JAVA_HOME = Path.of(System.getProperty("it.java.home"));

  private final String name;
  private final List<String> settings = new ArrayList<>(List.of("# An empty file is not loaded."));
  private final List<String> options = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private boolean withAgent = true;
  private Path javaHome = JAVA_HOME;

  /** The name starts that of the directory under target/forks, which keeps settings and output. */
  public Jvm(String name) {
    this.name = name;
    // Short-lived JVMs start sooner with these.
    options("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");
  }

  /** Adds lines to the settings file. */
  public Jvm settings(String... lines) {
    settings.addAll(List.of(lines));
    return this;
  }

  /** Adds JVM options. They come before the agent's, and a later one overrides an earlier. */
  public Jvm options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  public Jvm classPath(List<Path> entries) {
    return options("-cp", Apps.join(entries));
  }

  public Jvm environment(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  public Jvm javaHome(Path other) {
    javaHome = other;
    return this;
  }

  public Jvm withoutAgent() {
    withAgent = false;
    return this;
  }

  /** Starts it with what follows the options: a main class or {@code -jar}, and arguments. */
  public Fork start(String... arguments) {
    try {
      Path forks = Files.createDirectories(Path.of("target", "forks").toAbsolutePath());
      Path directory = Files.createTempDirectory(forks, name + "-");
      Path file = Files.write(directory.resolve(Fork.SETTINGS), settings);
      var command = new ArrayList<>(List.of(javaHome.resolve("bin").resolve("java").toString()));
      command.addAll(options);
      if (withAgent) {
        command.add("-javaagent:" + AGENT + "=" + file);
      }
      command.addAll(List.of(arguments));
      var builder = new ProcessBuilder(command);
      builder.environment().keySet().removeIf(Jvm::wouldChangeTheTest);
      builder.environment().putAll(environment);
      return new Fork(builder, directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean wouldChangeTheTest(String variable) {
    return variable.startsWith("BREAKWATER_") || variable.matches(".*JAVA_(TOOL_)?OPTIONS");
  }
}
