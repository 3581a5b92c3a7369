package dev.breakwater.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/**
 * Compiles the programs under src/apps/java, each against its own libraries. They are no part of
 * Maven's compilation, where two versions of a library could not meet.
 */
public final class Apps {
  private static final Path SOURCES = Path.of("src", "apps", "java").toAbsolutePath();
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final Map<String, List<Path>> COMPILED = new HashMap<>();

  private Apps() {}

  /**
   * The class path to run this class with: its own classes first, then the puppet, then the
   * libraries (see {@link Libraries#resolve}). Other sources that it names are compiled with it.
   */
  public static synchronized List<Path> classPath(String className, List<String> libraries) {
    String source = className.replaceFirst("\\$.*", "").replace('.', '/') + ".java";
    String key = Libraries.key(List.of(source, libraries.toString()));
    return COMPILED.computeIfAbsent(
        key, unused -> compile(source, libraries, TARGET.resolve("apps").resolve(key)));
  }

  static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  private static List<Path> compile(String source, List<String> libraries, Path output) {
    var classPath = new ArrayList<>(List.of(TARGET.resolve("test-classes")));
    classPath.addAll(Libraries.resolve(libraries));
    var arguments = new ArrayList<String>();
    arguments.addAll(List.of("--release", "17", "-encoding", "UTF-8", "-parameters", "-proc:none"));
    arguments.addAll(List.of("-Xlint:all,-path,-classfile", "-Werror", "-d", output.toString()));
    arguments.addAll(List.of("-cp", join(classPath), "-sourcepath", SOURCES.toString()));
    arguments.add(SOURCES.resolve(source).toString());
    var log = new ByteArrayOutputStream();
    String[] commandLine = arguments.toArray(String[]::new);
    if (ToolProvider.getSystemJavaCompiler().run(null, log, log, commandLine) != 0) {
      throw new IllegalStateException(log.toString(UTF_8));
    }
    classPath.add(0, output);
    return List.copyOf(classPath);
  }
}
