package dev.breakwater.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Class paths for libraries that cannot share one. The Maven that runs this build resolves them, so
 * the user's mirrors and repository apply, and the answer is kept under target/.
 */
public final class Libraries {
  private static final Path CACHE = Path.of("target", "libraries").toAbsolutePath();
  private static final String BOM = "bom:";
  private static final String WITHOUT = "without:";

  private Libraries() {}

  /**
   * The jars of these artifacts and their run-time dependencies. Each is {@code
   * group:artifact:version}; {@code bom:group:artifact:version} imports a BOM, and what it manages
   * needs no version. {@code without:group:artifact} is left out of the artifacts after it.
   */
  public static synchronized List<Path> resolve(List<String> coordinates) {
    if (coordinates.isEmpty()) {
      return List.of();
    }
    try {
      Path directory = Files.createDirectories(CACHE.resolve(key(coordinates)));
      Path answer = directory.resolve("classpath.txt");
      if (!Files.exists(answer)) {
        Files.writeString(directory.resolve("pom.xml"), pom(coordinates));
        askMaven(directory, answer);
      }
      return Pattern.compile(File.pathSeparator)
          .splitAsStream(Files.readString(answer))
          .map(Path::of)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot resolve " + coordinates, e);
    }
  }

  static String key(List<String> names) {
    return UUID.nameUUIDFromBytes(names.toString().getBytes(UTF_8)).toString();
  }

  private static String pom(List<String> coordinates) throws IOException {
    var boms = new StringBuilder();
    var dependencies = new StringBuilder();
    var exclusions = new StringBuilder();
    for (String artifact : coordinates) {
      if (artifact.startsWith(BOM)) {
        String imported = "<type>pom</type><scope>import</scope>";
        boms.append(dependency(artifact.substring(BOM.length()), imported));
      } else if (artifact.startsWith(WITHOUT)) {
        String[] parts = artifact.split(":", 3);
        exclusions.append(
            "<exclusion><groupId>%s</groupId><artifactId>%s</artifactId></exclusion>"
                .formatted(parts[1], parts[2]));
      } else {
        dependencies.append(dependency(artifact, "<exclusions>" + exclusions + "</exclusions>"));
      }
    }
    try (InputStream template = Libraries.class.getResourceAsStream("/libraries-pom.xml")) {
      return new String(template.readAllBytes(), UTF_8).formatted(boms, dependencies);
    }
  }

  private static String dependency(String artifact, String more) {
    String[] parts = artifact.split(":", 3);
    String version = parts.length == 3 ? "<version>" + parts[2] + "</version>" : "";
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>%s%s</dependency>"
        .formatted(parts[0], parts[1], version, more);
  }

  private static void askMaven(Path directory, Path answer) throws IOException {
    String launcher = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("it.maven.home"), "bin", launcher).toString());
    command.addAll(List.of("-B", "-q", "dependency:build-classpath", "-DincludeScope=runtime"));
    command.add("-Dmdep.outputFile=" + answer);
    command.add("-Dmaven.repo.local=" + System.getProperty("it.maven.repository"));
    String settings = System.getProperty("it.maven.settings", "");
    if (new File(settings).isFile()) {
      command.addAll(List.of("-s", settings));
    }
    if (Boolean.getBoolean("it.maven.offline")) {
      command.add("-o");
    }
    Process maven =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
    if (maven.onExit().join().exitValue() != 0) {
      throw new IOException(output);
    }
  }
}
