package dev.breakwater.it.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The JDK's tools, and the files that hosts are made of. */
final class Tools {
  private Tools() {}

  static Path jdk(int version) {
    String directory = System.getProperty("it.jdks");
    assumeTrue(directory != null, "-Dit.jdks names no directory of JDKs");
    return Path.of(directory, String.valueOf(version));
  }

  static void run(String tool, Object... arguments) {
    var output = new StringWriter();
    var writer = new PrintWriter(output);
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    int exit = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, words);
    assertThat(exit).as("%s said %s", tool, output).isZero();
  }

  /** Nothing is compressed, as nested jars must not be. */
  static Path jar(Path jar, Path contents, String... manifest) throws IOException {
    Path file = Files.write(Path.of(jar + ".mf"), List.of(manifest));
    run("jar", "--create", "--no-compress", "--file", jar, "--manifest", file, "-C", contents, ".");
    return jar;
  }

  static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  /** Lays a program out as {@code classes} and {@code lib}, as a war or a fat jar has them. */
  static void layOut(Path classes, List<Path> jars, Path directory) throws IOException {
    copyTree(classes, directory.resolve("classes"));
    Path lib = Files.createDirectories(directory.resolve("lib"));
    for (Path jar : jars) {
      Files.copy(jar, lib.resolve(jar.getFileName()));
    }
  }
}
