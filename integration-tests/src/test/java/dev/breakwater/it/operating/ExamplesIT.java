package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.operating.Rig.AWKWARD_MODELS;
import static dev.breakwater.it.operating.Rig.ROUTE;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** The deployment files under docs/examples, and the manual's lists of metrics and commands. */
class ExamplesIT {
  private static final Path EXAMPLES = Path.of("..", "docs", "examples").toAbsolutePath();
  private static final Path ALERTS = EXAMPLES.resolve("alerts.yml");
  private static final Path DASHBOARD = EXAMPLES.resolve("grafana.json");

  @Test
  void theRulesAndTheDashboardNameOnlyMetricsThatExistAndTheDocsNameThemAll() throws IOException {
    List<String> exported = Scrape.of(scrapeAfterAStorm()).names();
    assertThat(metricsIn(ALERTS)).hasSizeGreaterThan(5).isSubsetOf(exported);
    assertThat(metricsIn(DASHBOARD)).hasSizeGreaterThan(5).isSubsetOf(exported);
    assertThat(metricsIn(EXAMPLES.resolveSibling("operating.md")))
        .hasSameElementsAs(
            exported.stream().map(name -> name.replaceFirst("_(bucket|count|sum)$", "")).toList());
  }

  @Test
  @Tag("matrix")
  void promtoolAcceptsTheMetricsTheRulesAndTheDashboardsQueries(@TempDir Path folder)
      throws IOException {
    assertThat(Program.run(scrapeAfterAStorm(), "promtool", "check", "metrics")).isEmpty();
    assertThat(Program.run("", "promtool", "check", "rules", ALERTS.toString()))
        .contains("8 rules found");

    List<Map<String, String>> queries =
        Rig.parse(Files.readString(DASHBOARD)).findValuesAsText("expr").stream()
            .map(query -> Map.of("record", "panel", "expr", query.replaceAll("\\$__\\w+", "5m")))
            .toList();
    var rules = Map.of("groups", List.of(Map.of("name", "dashboard", "rules", queries)));
    Path file = Files.writeString(folder.resolve("rules.yml"), new Yaml().dump(rules));
    assertThat(Program.run("", "promtool", "check", "rules", "--lint=none", file.toString()))
        .contains("14 rules found");
  }

  /** Lays the pod's volumes out in a folder, and starts a JVM as its container would. */
  @Test
  void theManifestsPiecesFitTogether(@TempDir Path root) throws IOException {
    var documents = new ArrayList<JsonNode>();
    String manifest =
        Files.readString(EXAMPLES.resolve("kubernetes.yaml"))
            .replaceAll(
                "(?<=[ :=])/(agent|etc)\\b", Matcher.quoteReplacement(root.toString()) + "/$1");
    new Yaml()
        .loadAll(manifest)
        .forEach(document -> documents.add(new ObjectMapper().valueToTree(document)));
    JsonNode container = documents.get(2).at("/spec/template/spec/containers/0");
    List<String> mounts = container.findValuesAsText("mountPath");
    Files.copy(
        Jvm.AGENT, Files.createDirectories(Path.of(mounts.get(0))).resolve("breakwater.jar"));
    mount(documents.get(0).get("data"), mounts.get(1));
    mount(documents.get(1).get("stringData"), mounts.get(2));

    var jvm =
        new Jvm("ExamplesIT")
            .withoutAgent()
            .options("-Dbreakwater.strict=true", "-Dbreakwater.admin.port=off");
    jvm.environment(container.at("/env/0/name").asText(), container.at("/env/0/value").asText());
    try (Fork fork = jvm.start("-version")) {
      assertThat(fork.awaitExit()).isZero();
      assertThat(fork.stderr()).contains("mode observe, settings from " + mounts.get(1));
    }
  }

  @Test
  void theManualListsTheCommandsThatTheJarHas() throws IOException {
    String manual = Files.readString(EXAMPLES.resolveSibling("operating.md"));
    String usage = Command.run("--help").succeeded();

    assertThat(matches("(?m)(?<=^\\| `)[a-z]+(?= (FILE|PID))", manual))
        .hasSize(4)
        .hasSameElementsAs(matches("(?m)(?<=^  )[a-z]+(?=  )", usage));
  }

  private static void mount(JsonNode files, String directory) throws IOException {
    for (Map.Entry<String, JsonNode> file : files.properties()) {
      Files.writeString(
          Files.createDirectories(Path.of(directory)).resolve(file.getKey()),
          file.getValue().asText());
    }
  }

  private static String scrapeAfterAStorm() {
    try (var rig = new Rig("ExamplesIT").withAdminPort().with(TRIPS).with(ROUTE).start()) {
      rig.primary.script(CHAT.answer("main", "Fine"), CHAT.error(503));
      Stream.concat(Stream.of("main", "main", "main"), AWKWARD_MODELS.stream()).forEach(rig::chat);
      return rig.get("/metrics");
    }
  }

  private static List<String> metricsIn(Path file) throws IOException {
    return matches("breakwater_\\w+", Files.readString(file));
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }
}
