package dev.breakwater.it.hosts;

import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("matrix")
class RuntimesIT extends Host {
  @TempDir private Path temp;

  @Test
  void aSmallJlinkImageRetriesAndSaysWhatIsOff() throws IOException {
    Path image = temp.resolve("image");
    Tools.run("jlink", "--add-modules", "java.instrument,java.net.http", "--output", image);
    // Nothing can listen there, since the image has no HTTP server.
    Jvm jvm = jvm("Lingering").javaHome(image).settings("admin.port=9464");

    Fork fork = start(jvm, APPS + "Lingering");
    await("the notices")
        .untilAsserted(
            () ->
                assertThat(fork.stderr())
                    .contains("JMX is off", "JFR events are off", "the admin port is off"));
    fork.process().getOutputStream().close();

    assertThat(finish(fork).stdout().lines()).containsExactly(RECOVERED, RECOVERED);
    assertThat(fork.stderr().lines()).allMatch(line -> line.startsWith("[breakwater] INFO "));
  }

  @ParameterizedTest
  @ValueSource(ints = {21, 25})
  void aNewerJdkNeedsNoFlagAndPrintsNoWarning(int version) {
    Fork fork = run(jvm("JdkChat").javaHome(Tools.jdk(version)), APPS + "JdkChat");

    assertThat(fork.stdout().lines()).containsExactly(RECOVERED);
    assertThat(fork.stderr().lines()).allMatch(line -> line.startsWith("[breakwater] INFO "));
  }

  @ParameterizedTest
  @CsvSource({"8, 1.8", "11, 11"})
  void anOlderJdkIsDeclinedInOneLineAndTheAppRuns(int version, String name) {
    Jvm jvm = jvm().javaHome(Tools.jdk(version)).options("-cp", temp.toString());
    String source = "src/apps/java/" + APPS.replace('.', '/') + "Java8App.java";
    Tools.run("javac", "--release", 8, "-proc:none", "-d", temp, source);

    Fork fork = run(jvm, APPS + "Java8App");

    assertThat(fork.stdout().lines()).containsExactly("503");
    assertThat(fork.stderr().lines())
        .containsExactly(
            "[breakwater] WARN needs Java 17 or newer, and this is %s: the app runs unguarded"
                .formatted(name));
  }
}
