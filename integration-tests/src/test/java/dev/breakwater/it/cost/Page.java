package dev.breakwater.it.cost;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where results go: to the console, and between their markers in docs/performance.md. */
final class Page {
  private static final Path FILE = Path.of("..", "docs", "performance.md");
  private static final String END = "<!-- end -->";

  private final boolean writesDocs;

  Page(boolean writesDocs) {
    this.writesDocs = writesDocs;
  }

  void put(String name, Object result) throws IOException {
    System.out.println("\n" + name + "\n" + result);
    if (!writesDocs) {
      return;
    }
    String page = Files.readString(FILE);
    String marker = "<!-- " + name + " -->\n";
    int start = page.indexOf(marker);
    if (start < 0) {
      throw new IOException(FILE + " lacks the line " + marker);
    }
    String rest = page.substring(page.indexOf(END, start));
    Files.writeString(FILE, page.substring(0, start) + marker + "\n" + result + "\n" + rest);
  }
}
