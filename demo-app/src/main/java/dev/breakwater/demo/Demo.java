package dev.breakwater.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the shop assistant through each act, without the agent and then with it. */
public final class Demo {
  private static final String ROW = "  %-21s%-36s%s%n";

  private Demo() {}

  /**
   * Takes the agent's jar, the directory with the settings, and a port to show the page on instead.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length < 2 || args.length > 3 || !Files.isRegularFile(Path.of(args[0]))) {
      System.err.println(
          "Usage: Demo PATH/breakwater.jar SETTINGS-DIRECTORY [PORT] (build the jar first)");
      System.exit(2);
    }
    if (args.length == 3 && !args[2].equals("off")) {
      Showcase.run(agent(args, "page.properties"), args[2]);
      return;
    }
    for (Act act : Act.values()) {
      String agent = agent(args, act.settingsFile);
      System.out.printf("%n%s%n%nWithout the agent%n", act.title);
      Map<String, String> without = play(act, List.of());
      System.out.printf("%nWith %s%n", agent);
      Map<String, String> with = play(act, List.of(agent));
      System.out.println();
      System.out.printf(ROW, "", "without the agent", "with the agent");
      without.forEach((row, value) -> System.out.printf(ROW, row, value, with.get(row)));
    }
  }

  private static String agent(String[] args, String settingsFile) {
    return "-javaagent:" + args[0] + "=" + Path.of(args[1], settingsFile);
  }

  private static Map<String, String> play(Act act, List<String> options)
      throws IOException, InterruptedException {
    try (var shop = new Shop()) {
      return new Performance(act, shop).play(options);
    }
  }
}
