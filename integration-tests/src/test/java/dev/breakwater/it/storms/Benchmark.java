package dev.breakwater.it.storms;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Plays the storms and reports the figures: see docs/storms.md. It runs in this module's folder.
 */
public final class Benchmark {
  private static final Path PAGE = Path.of("..", "docs", "storms.md");
  private static final Path CHART = Path.of("..", "docs", "images", "storms.svg");
  private static final Path TARGET = Path.of("target");

  private Benchmark() {}

  public static void main(String[] arguments) throws Exception {
    Locale.setDefault(Locale.ROOT);
    // The mock's Netty finds SLF4J, which would complain that it has no logger.
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    Choice choice = Choice.fromProperties();
    saveCommandLine();
    var scores = new Scores();
    for (Contender contender : choice.contenders()) {
      long start = System.nanoTime();
      System.out.print(contender.title + " is playing... ");
      System.out.flush();
      new Heat(contender, choice, scores).play();
      System.out.printf("%.0f s%n", (System.nanoTime() - start) / 1e9);
    }
    var report = new Report(choice, scores);
    System.out.printf("%n%s%n%s", report.table(choice.storms()), report.summary());
    String chart = new Chart(choice, scores).svg();
    Files.writeString(TARGET.resolve(CHART.getFileName()), chart);
    if (choice.isFull()) {
      publish(report, chart);
    }
  }

  /** Lets {@code java @target/storms.args} do this again without Maven. */
  private static void saveCommandLine() throws IOException {
    var words = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith("it.")) {
        words.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Benchmark.class.getName()));
    Files.write(
        TARGET.resolve("storms.args"),
        words.stream().map(word -> '"' + word.replace("\\", "\\\\") + '"').toList());
  }

  private static void publish(Report report, String chart) throws IOException {
    String picture = "![Breakwater and its rivals in the common storms](images/storms.svg)\n\n";
    String page = fill(Files.readString(PAGE), "summary", picture + report.summary());
    for (Storms.Group group : Storms.GROUPS) {
      page = fill(page, group.id(), report.table(group.storms()));
    }
    Files.createDirectories(CHART.getParent());
    Files.writeString(CHART, chart);
    Files.writeString(PAGE, page);
  }

  /** Replaces what stands between the two markers of this name. */
  private static String fill(String page, String name, String text) {
    String opening = "<!-- storms:" + name + " -->";
    int from = page.indexOf(opening);
    int to = page.indexOf("<!-- /storms:" + name + " -->");
    if (from < 0 || to < from) {
      throw new IllegalStateException(PAGE + " lacks the markers for " + name);
    }
    return page.substring(0, from) + opening + "\n\n" + text.strip() + "\n\n" + page.substring(to);
  }
}
