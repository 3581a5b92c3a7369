package dev.breakwater.it.cost.app;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A JVM to attach to. It has an HTTP client and many classes, and lives until its stdin ends. */
public final class Loaded {
  private Loaded() {}

  /** Takes the number of the JDK's classes to load. */
  public static void main(String[] args) throws IOException {
    HttpClient client = HttpClient.newHttpClient();
    Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    try (Stream<Path> files = Files.walk(modules)) {
      System.out.println(files.filter(Loaded::load).limit(Integer.parseInt(args[0])).count());
    }
    System.in.readAllBytes();
    System.out.println(client);
  }

  private static boolean load(Path file) {
    if (!file.toString().endsWith(".class")) {
      return false;
    }
    String name = file.subpath(2, file.getNameCount()).toString().replaceFirst("\\.class$", "");
    try {
      Class.forName(name.replace('/', '.'), false, ClassLoader.getSystemClassLoader());
      return true;
    } catch (ClassNotFoundException | LinkageError notInTheBootLayer) {
      return false;
    }
  }
}
