package dev.breakwater.it.hosts;

import static dev.breakwater.demo.mock.Api.CHAT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;

/** Runs the programs in {@code apps.hosts} against a provider that fails every other request. */
abstract class Host {
  static final String APPS = "dev.breakwater.apps.hosts.";
  static final String RECOVERED = "200 recovered after 2";

  final MockProvider provider = MockProvider.start();
  private final List<Fork> forks = new ArrayList<>();

  Host() {
    var requests = new AtomicInteger();
    provider.behave(
        request ->
            requests.getAndIncrement() % 2 == 0 ? CHAT.error(503) : CHAT.answer("main", "Fine"));
  }

  @AfterEach
  void stop() {
    forks.forEach(Fork::close);
    provider.close();
  }

  static List<Path> classPath(String app, String... libraries) {
    return Apps.classPath(APPS + app, List.of(libraries));
  }

  static List<Path> libraries(List<Path> classPath) {
    return classPath.stream().filter(entry -> entry.toString().endsWith(".jar")).toList();
  }

  /** The host is named in a property, so that it holds however the agent is given. */
  Jvm jvm() {
    return new Jvm(getClass().getSimpleName())
        .options("-Dchat.url=" + provider.url() + CHAT.uri("main", false))
        .options("-Dbreakwater.hosts=" + provider.authority());
  }

  Jvm jvm(String app, String... libraries) {
    return jvm().classPath(classPath(app, libraries));
  }

  Fork start(Jvm jvm, String... arguments) {
    Fork fork = jvm.start(arguments);
    forks.add(fork);
    return fork;
  }

  /** Fails unless the JVM ends by itself, with no warning and no fault of the agent's. */
  static Fork finish(Fork fork) {
    assertThat(fork.awaitExit()).as("the exit code of %s", fork).isZero();
    fork.assertNoJvmWarning();
    assertThat(fork.stdout() + fork.stderr()).doesNotContain("internal fault");
    return fork;
  }

  Fork run(Jvm jvm, String... arguments) {
    return finish(start(jvm, arguments));
  }

  void assertOneCallRecovers(Jvm jvm) {
    assertThat(run(jvm, APPS + "JdkChat").stdout().lines()).containsExactly(RECOVERED);
  }

  static List<String> linesWith(String part, String text) {
    return text.lines().filter(line -> line.contains(part)).toList();
  }
}
