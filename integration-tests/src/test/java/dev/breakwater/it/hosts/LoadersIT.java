package dev.breakwater.it.hosts;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.clients.Clients.OKHTTP_3;
import static dev.breakwater.it.clients.Clients.OKHTTP_4;
import static dev.breakwater.it.clients.Clients.OKHTTP_5;
import static dev.breakwater.it.harness.Patience.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Libraries;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts that load their classes in some other way than from one class path. */
class LoadersIT extends Host {
  private static final String TOMCAT = "org.apache.tomcat.embed:tomcat-embed-core:11.0.29";
  private static final String NO_SOFT_REFERENCES = "-XX:SoftRefLRUPolicyMSPerMB=0";

  /** OkHttp's own idle threads hold their loader for a minute. */
  private static final Duration OKHTTP_LINGERS = Duration.ofMinutes(3);

  @TempDir private Path temp;

  @Test
  void theLoaderThatMadeTheFirstCallIsCollected() {
    Fork fork = run(jvm("Throwaway").options(NO_SOFT_REFERENCES), APPS + "Throwaway");

    assertThat(fork.stdout().lines()).containsExactly(RECOVERED, RECOVERED, "collected", RECOVERED);
  }

  @ParameterizedTest
  @CsvSource({OKHTTP_3 + ", automatic module okhttp3", OKHTTP_5 + ", module okhttp3"})
  void theAppAndItsLibrariesMayBeModules(String okHttp, String module) throws IOException {
    List<Path> classPath =
        classPath("Modular", okHttp, "com.fasterxml.jackson.core:jackson-core:2.17.2");
    var modules = new ArrayList<>(libraries(classPath));
    modules.add(Tools.jar(temp.resolve("shop.jar"), classPath.get(0)));
    String modulePath = modules.stream().map(Path::toString).collect(joining(File.pathSeparator));
    Jvm jvm = jvm().options("-p", modulePath, "--add-modules", "ALL-MODULE-PATH,java.net.http");

    Fork fork = run(jvm, "-m", "shop/" + APPS + "Modular");

    assertThat(fork.stdout().lines())
        .containsExactly("module shop", module, RECOVERED, RECOVERED, RECOVERED);
  }

  @Tag("matrix")
  @ParameterizedTest
  @ValueSource(strings = {"3.5.16", "4.2.0"})
  void aSpringBootFatJarIsGuardedAndItsLogIsUsed(String version) throws IOException {
    String boot = "org.springframework.boot:spring-boot-%s:" + version;
    List<Path> classPath = classPath("BootApp", boot.formatted("starter"), OKHTTP_4);
    Path contents = temp.resolve("contents");
    Tools.layOut(classPath.get(0), libraries(classPath), contents.resolve("BOOT-INF"));
    Path loaderJar = Libraries.resolve(List.of(boot.formatted("loader"))).get(0);
    try (var loader = FileSystems.newFileSystem(loaderJar)) {
      Tools.copyTree(loader.getPath("/"), contents);
    }
    Path fatJar =
        Tools.jar(
            temp.resolve("app.jar"),
            contents,
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
            "Start-Class: " + APPS + "BootApp");
    Jvm jvm = jvm().options("-Dlogging.pattern.console=Logback %logger %msg%n");

    Fork fork = start(jvm, "-jar", fatJar.toString());
    await("a line through Logback").until(() -> fork.stdout().contains("Logback dev.breakwater "));
    fork.process().getOutputStream().close();

    assertThat(finish(fork).stdout()).containsPattern("jar:nested:.*BOOT-INF/lib/okhttp-4");
    assertThat(linesWith(RECOVERED, fork.stdout())).hasSize(3);
  }

  @Tag("matrix")
  @Test
  void twoWebappsWithTheirOwnOkHttpAreGuardedAndThenCollected() throws IOException {
    List<Path> webapps = List.of(webapp("old", OKHTTP_3), webapp("new", OKHTTP_5));
    // OkHttp would itself resend a request that is reset on a connection from its pool.
    Reply busy = CHAT.error(503).header("connection", "close");
    Reply fine = CHAT.answer("main", "Fine");
    Reply reset = Reply.reset();
    var script = new ArrayList<Reply>();
    for (int app = 0; app < webapps.size(); app++) {
      script.addAll(List.of(busy, busy, reset, reset, busy, fine, busy, fine));
    }
    script.addAll(List.of(busy, fine));
    provider.script(script.toArray(Reply[]::new));
    // The breaker opens for each webapp, which is logged at once.
    Jvm jvm =
        jvm("Container", TOMCAT)
            .settings("retry.max-attempts=2", "breaker.failure-threshold=4")
            .options(NO_SOFT_REFERENCES);

    Fork fork = start(jvm, APPS + "Container", webapps.get(0) + "", webapps.get(1) + "");
    for (Path webapp : webapps) {
      Path log = webapp.resolve("log.txt");
      await("a line in " + log)
          .until(() -> Files.exists(log) && Files.readString(log).contains(" dev.breakwater - "));
      fork.process().getOutputStream().write('\n');
      fork.process().getOutputStream().flush();
    }
    fork.awaitExit(OKHTTP_LINGERS);

    String calls = String.join("\n", "503 exhausted after 2", "IOException", RECOVERED, RECOVERED);
    assertThat(fork.stdout())
        .isEqualToNormalizingNewlines(
            String.join("\n", calls, calls, "collected", "collected", RECOVERED, ""));
    assertThat(fork.stderr()).doesNotContain("[breakwater-", "dev.breakwater.", "Illegal access");
  }

  private Path webapp(String name, String okHttp) throws IOException {
    String slf4j = "org.slf4j:slf4j-simple:2.0.20";
    Path directory = temp.resolve(name);
    Path inside = directory.resolve("WEB-INF");
    Path classes = classPath("Webapp", TOMCAT, okHttp, slf4j).get(0);
    Tools.layOut(classes, Libraries.resolve(List.of(okHttp, slf4j)), inside);
    String log = directory.resolve("log.txt").toString().replace('\\', '/');
    Files.writeString(
        inside.resolve("classes/simplelogger.properties"), "org.slf4j.simpleLogger.logFile=" + log);
    Files.writeString(
        inside.resolve("web.xml"),
        """
        <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
          <absolute-ordering/>
          <listener><listener-class>%sWebapp</listener-class></listener>
        </web-app>
        """
            .formatted(APPS));
    return directory;
  }
}
