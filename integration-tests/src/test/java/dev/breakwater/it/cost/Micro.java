package dev.breakwater.it.cost;

import static dev.breakwater.it.cost.Table.number;
import static dev.breakwater.it.cost.Table.ratio;
import static dev.breakwater.it.cost.Table.time;
import static dev.breakwater.it.cost.Table.verdict;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Libraries;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Runs the JMH benchmarks of src/jmh/java. They use the agent's classes directly, which no test
 * may, so they are compiled here and not by Maven.
 */
final class Micro {
  private static final Path TARGET = Path.of("target", "jmh").toAbsolutePath();
  private static final List<String> LIBRARIES =
      List.of(
          "org.openjdk.jmh:jmh-generator-annprocess:1.37",
          "com.fasterxml.jackson.core:jackson-core:2.23.0",
          "io.github.resilience4j:resilience4j-circuitbreaker:2.4.0",
          "io.github.resilience4j:resilience4j-retry:2.4.0");

  /** By class, method and parameter, such as {@code Sizes.rewrite 10}. */
  private final Map<String, JsonNode> results = new HashMap<>();

  private Micro() {}

  static void measure(Page page) throws IOException {
    Micro micro = run("-f", "1", "-wi", "4", "-w", "500ms", "-i", "5", "-r", "400ms");
    page.put("decisions", micro.decisions());
    page.put("breaker", micro.breaker());
    page.put("sizes", micro.sizes());
  }

  static Micro run(String... options) throws IOException {
    Path file = TARGET.resolve("results.json");
    var arguments = new ArrayList<>(List.of("org.openjdk.jmh.Main", "-bm", "avgt", "-tu", "ns"));
    arguments.addAll(List.of("-foe", "true", "-prof", "gc", "-rf", "json", "-rff", "" + file));
    arguments.addAll(List.of(options));
    Jvm jvm = Forks.jvm("jmh").classPath(compile()).options("-Xms512m", "-Djmh.ignoreLock=true");
    Forks.output(jvm, arguments.toArray(String[]::new));
    var micro = new Micro();
    for (JsonNode result : new ObjectMapper().readTree(file.toFile())) {
      String name = result.path("benchmark").asText().replace("dev.breakwater.micro.", "");
      for (JsonNode value : result.path("params")) {
        name += " " + value.asText();
      }
      micro.results.put(name, result);
    }
    return micro;
  }

  Table decisions() {
    var table = new Table("Path", "Time", "Allocates", "Target", "");
    String other = "OtherHost.call";
    String small = "Decision.small";
    String large = "Decision.large";
    double rival = nanos("Decision.copyAndJacksonSkip");
    addDecision(
        table,
        "A call to another host",
        other,
        "50 ns, nothing",
        nanos(other) < 50 && bytes(other) < 1);
    addDecision(table, "A guarded 2 KB call", small, "5 µs", nanos(small) < 5000);
    String copyAndSkip = "a copy and a Jackson skip pass: " + time(rival);
    addDecision(table, "A guarded 1 MB call", large, copyAndSkip, nanos(large) <= rival);
    return table;
  }

  Table breaker() {
    var table =
        new Table("Threads", "Clock reads", "Breakwater", "Resilience4j", "Ratio, at most 0.5");
    for (String threads : List.of("One", "Two")) {
      for (boolean clock : List.of(true, false)) {
        double ours = nanos("Admission.breakwater" + threads + " " + clock);
        double theirs = nanos("Admission.resilience4j" + threads + " " + clock);
        String reads = clock ? "two each" : "none";
        table.row(threads, reads, time(ours), time(theirs), ratio(ours, theirs, 0.5));
      }
    }
    return table;
  }

  Growth sizes() {
    var table = new Growth();
    addSizes(table, "A rewrite for failover: 100 KB and 1 MB", "rewrite");
    addSizes(table, "A stream: 1,000 and 10,000 events", "stream");
    addSizes(table, "An embeddings answer: 1 MB and 10 MB", "embeddings");
    addSizes(table, "An image prompt: 3 MB and 30 MB", "image");
    table.compareWith(
        "For comparison, a plain copy of that prompt",
        nanos("Sizes.copy 1"),
        nanos("Sizes.copy 10"));
    return table;
  }

  private void addDecision(Table table, String path, String name, String target, boolean met) {
    double bytes = bytes(name);
    String allocates = bytes < 1 ? "nothing" : number(bytes / 1024) + " KiB";
    table.row(path, time(nanos(name)), allocates, target, verdict(met));
  }

  private void addSizes(Growth table, String job, String method) {
    table.add(job, nanos("Sizes." + method + " 1"), nanos("Sizes." + method + " 10"));
  }

  private double nanos(String name) {
    return results.get(name).at("/primaryMetric/scorePercentiles/50.0").asDouble();
  }

  private double bytes(String name) {
    return results.get(name).at("/secondaryMetrics/gc.alloc.rate.norm/score").asDouble();
  }

  /** Returns the class path to run them with. */
  static List<Path> compile() throws IOException {
    var classPath =
        new ArrayList<>(List.of(TARGET, Jvm.AGENT, Jvm.AGENT.resolveSibling("classes")));
    classPath.addAll(Forks.OWN_CLASSES);
    classPath.addAll(Libraries.resolve(LIBRARIES));
    String joined = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    var arguments = new ArrayList<>(List.of("-cp", joined, "-processorpath", joined));
    arguments.addAll(List.of("-d", Files.createDirectories(TARGET).toString(), "--release", "17"));
    arguments.addAll(List.of("-encoding", "UTF-8", "-implicit:none"));
    try (Stream<Path> files = Files.walk(Path.of("src", "jmh", "java"))) {
      files.filter(Files::isRegularFile).forEach(source -> arguments.add(source.toString()));
    }
    String[] commandLine = arguments.toArray(String[]::new);
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, commandLine) != 0) {
      throw new IOException("The JMH benchmarks do not compile");
    }
    return classPath;
  }
}
