package dev.breakwater.config;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the README and the pages under docs show or name is real. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final List<Path> PAGES =
      Stream.concat(
              Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")),
              filesUnder("docs", ".md").stream())
          .toList();

  @Test
  void everySettingsBlockLoadsWithNoFaultOrNotice() {
    assertThat(inAllPages("(?s)```properties\n(.*?)```"))
        .hasSizeGreaterThan(10)
        .allSatisfy(
            block -> {
              Map<String, String> variables =
                  find("\\$\\{(\\w+)}", block).collect(toMap(name -> name, name -> "secret"));
              Loaded loaded = Fixtures.load(block, variables);
              assertThat(loaded.faults()).isEmpty();
              assertThat(loaded.notices()).isEmpty();
            });
  }

  @Test
  void theFaultsThatAreShownAreTheRealMessages() {
    assertThat(inAllPages("(?m)^(app\\.properties:.*)"))
        .isEqualTo(Fixtures.faults("retry.max-atempts=3\n\nretry.base-delay=250"));
  }

  @Test
  void everyKeyThatIsNamedExists() {
    String groups = Arrays.stream(Key.values()).map(Key::group).distinct().collect(joining("|"));
    List<String> inFiles = inAllPages("`((?:" + groups + ")\\.[\\w.-]+)(?:=[^`]*)?`");
    List<String> variables = inAllPages("\\b(BREAKWATER_(?!CONFIG|STRICT)\\w+)");

    assertThat(inFiles).hasSizeGreaterThan(100).allMatch(key -> KeyName.parse(key) != null);
    assertThat(variables).isNotEmpty().allMatch(key -> KeyName.parse(key) != null);
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() {
    for (Path page : PAGES) {
      for (String link : find("]\\((?!http)([^)]+)\\)", read(page)).toList()) {
        String[] parts = link.split("#", 2);
        Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(file).as("%s in %s", link, page).exists();
        if (parts.length == 2) {
          assertThat(find("(?m)^#+ (.*)", read(file)).map(ManualTest::anchor))
              .as("%s in %s", link, page)
              .contains(parts[1]);
        }
      }
    }
  }

  @Test
  void everyProfilePropertyAndTestThatIsNamedExists() {
    String build =
        Stream.of("agent/src/test", "integration-tests/src", "demo-app/src")
            .flatMap(folder -> filesUnder(folder, ".java").stream())
            .map(ManualTest::read)
            .collect(joining());
    String poms =
        Stream.of("", "agent", "demo-app", "integration-tests")
            .map(module -> read(ROOT.resolve(module).resolve("pom.xml")))
            .collect(joining());

    assertThat(inAllPages("mvn .*-P(\\w+)"))
        .isNotEmpty()
        .allMatch(profile -> poms.contains("<id>" + profile + "</id>"));
    assertThat(inAllPages("-D((?:it|storms|bench|soak|demo)\\.(?!test)[\\w.]+)="))
        .isNotEmpty()
        .allMatch(property -> build.contains(property) || poms.contains(property));
    assertThat(inAllPages("[`='/]([A-Z]\\w+(?:IT|Test))\\b"))
        .isNotEmpty()
        .allMatch(test -> build.contains("class " + test + " "));
    assertThat(inAllPages("IT#(\\w+)")).allMatch(method -> build.contains(" " + method + "("));
  }

  @Test
  void theImageInTheExamplesHasTheProjectsVersion() {
    String version =
        find("<version>(.*)</version>", read(ROOT.resolve("pom.xml"))).findFirst().orElseThrow();
    String examples =
        Stream.of("deploying.md", "examples/Dockerfile", "examples/kubernetes.yaml")
            .map(name -> read(ROOT.resolve("docs").resolve(name)))
            .collect(joining());

    assertThat(find("breakwater:(\\d\\S*)", examples)).containsOnly(version);
  }

  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static List<String> inAllPages(String pattern) {
    return PAGES.stream().flatMap(page -> find(pattern, read(page))).toList();
  }

  /** The first group of each match. */
  private static Stream<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }

  private static List<Path> filesUnder(String folder, String ending) {
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
