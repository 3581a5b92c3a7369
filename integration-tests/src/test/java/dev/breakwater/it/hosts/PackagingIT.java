package dev.breakwater.it.hosts;

import static dev.breakwater.demo.mock.Api.CHAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar as the app and the JVM meet it. */
class PackagingIT extends Host {
  @Test
  void anAppSeesItsOwnJacksonSlf4jAndByteBuddyAsWithoutTheAgent() {
    String[] older = {
      "com.fasterxml.jackson.datatype:jackson-datatype-jsr310:2.17.2",
      "org.slf4j:slf4j-simple:1.7.36",
      "net.bytebuddy:byte-buddy:1.14.18"
    };
    String with = run(jvm("Exposure", older), APPS + "Exposure").stdout();
    String without = run(jvm("Exposure", older).withoutAgent(), APPS + "Exposure").stdout();

    assertThat(without).contains("Jackson 2.17.2[jackson-datatype-jsr310]", "made by Byte Buddy");
    assertThat(with).isEqualTo(without.replaceFirst("^503", RECOVERED));
  }

  @Test
  void aRenamedCopyWorksInAPathWithSpacesAndOtherLetters(@TempDir Path temp) throws IOException {
    assumeTrue(System.getProperty("native.encoding").equals("UTF-8"), "The locale is not UTF-8");
    Path directory = Files.createDirectory(temp.resolve("my agents + 100% größer 防波堤"));
    Path jar = Files.copy(Jvm.AGENT, directory.resolve("môle 1.jar"));
    Path file = Files.writeString(directory.resolve("réglages 1.txt"), "retry.max-attempts=2");

    Jvm jvm = jvm("JdkChat").withoutAgent().options("-javaagent:" + jar + "=" + file);

    assertOneCallRecovers(jvm);
  }

  @Test
  void givenTwiceItGuardsEachCallOnce(@TempDir Path temp) throws IOException {
    provider.script(CHAT.error(503));
    Path copy = Files.copy(Jvm.AGENT, temp.resolve("copy.jar"));
    Jvm jvm =
        jvm("JdkChat")
            .options("-Dbreakwater.retry.max-attempts=2")
            .environment("JAVA_TOOL_OPTIONS", "-javaagent:" + copy);

    Fork fork = run(jvm, APPS + "JdkChat");

    assertThat(fork.stdout().lines()).containsExactly("503 exhausted after 2");
    assertThat(provider.requestCount()).isEqualTo(2);
    assertThat(linesWith("loaded already", fork.stderr())).hasSize(1);
  }

  @Test
  void givenTwiceItStillRecovers() {
    assertOneCallRecovers(
        jvm("JdkChat").environment("JAVA_TOOL_OPTIONS", "-javaagent:" + Jvm.AGENT));
  }

  @Test
  void theOutputGainsOnlyTheAgentsOwnLinesAlsoWithAnAppCdsArchive(@TempDir Path temp)
      throws IOException {
    provider.script(CHAT.error(503), CHAT.error(503), CHAT.error(503), CHAT.answer("main", "Fine"));
    List<Path> app = List.of(Tools.jar(temp.resolve("app.jar"), classPath("JdkChat").get(0)));
    Path archive = temp.resolve("app.jsa");
    Path loads = temp.resolve("loads.txt");
    Jvm training =
        jvm().classPath(app).withoutAgent().options("-XX:ArchiveClassesAtExit=" + archive);
    assertThat(start(training, APPS + "JdkChat").awaitExit()).isZero();
    String[] sharing = {"-Xshare:on", "-XX:SharedArchiveFile=" + archive};
    // Any agent adds this module, and JDK 25 then complains that the archive lacks it.
    Jvm control = jvm().classPath(app).withoutAgent().options("--add-modules", "java.instrument");
    Jvm guarded = jvm().classPath(app).options("-Xlog:class+load:file=" + loads);

    Fork without = run(control.options(sharing), APPS + "JdkChat");
    Fork with = run(guarded.options(sharing), APPS + "JdkChat");

    assertThat(untimed(with)).isEqualTo(untimed(without).replaceFirst("(?m)^503", RECOVERED));
    assertThat(with.stdout()).contains(RECOVERED);
    assertThat(with.stderr().lines()).allMatch(line -> line.startsWith("[breakwater] INFO "));
    assertThat(Files.readString(loads)).contains(APPS + "JdkChat source: shared objects file");
  }

  private static String untimed(Fork fork) {
    return fork.stdout().replaceAll("(?m)^\\[[\\d.,]+s]", "");
  }
}
