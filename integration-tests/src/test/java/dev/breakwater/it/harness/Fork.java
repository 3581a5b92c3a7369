package dev.breakwater.it.harness;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A running JVM. Its output goes to files, where it can still be read after a failed test. */
public final class Fork implements AutoCloseable {
  static final String SETTINGS = "breakwater.properties";
  private static final String STDOUT = "stdout.txt";
  private static final String STDERR = "stderr.txt";
  private static final String JVM_COMPLAINT =
      "(?m)^WARNING: |VM warning:|\\[warning *]|^Exception in thread ";

  private final Process process;
  private final Path directory;

  Fork(ProcessBuilder builder, Path directory) throws IOException {
    this.directory = directory;
    this.process =
        builder
            .directory(directory.toFile())
            .redirectOutput(directory.resolve(STDOUT).toFile())
            .redirectError(directory.resolve(STDERR).toFile())
            .start();
  }

  public Process process() {
    return process;
  }

  public Path settingsFile() {
    return directory.resolve(SETTINGS);
  }

  public String stdout() {
    return read(STDOUT);
  }

  public String stderr() {
    return read(STDERR);
  }

  /** The exit code, once the JVM has ended by itself. */
  public int awaitExit() {
    return awaitExit(Patience.LIMIT);
  }

  public int awaitExit(Duration limit) {
    Process ended = process.onExit().completeOnTimeout(null, limit.toMillis(), MILLISECONDS).join();
    assertThat(ended).withFailMessage(() -> "Still running: " + this).isNotNull();
    return process.exitValue();
  }

  /** Fails if the JVM printed a warning, or a thread died of an exception. */
  public void assertNoJvmWarning() {
    assertThat(stderr()).as("stderr in %s", directory).doesNotContainPattern(JVM_COMPLAINT);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  @Override
  public String toString() {
    return "the JVM in " + directory + ", with this on stderr:\n" + stderr();
  }

  private String read(String file) {
    try {
      return Files.readString(directory.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
