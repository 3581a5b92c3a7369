package dev.breakwater.it.storms;

import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.List;
import java.util.Locale;

/** The ways of calling a provider that the storms compare. */
enum Contender {
  NONE("No protection", "PlainApp"),
  OPENAI("openai-java", "OpenAiApp"),
  TEXTBOOK("Textbook", "Resilience4jApp"),
  TUNED("Tuned Resilience4j", "Resilience4jApp"),
  AGENT("Breakwater", "PlainApp");

  /** On two cores, Java 17 would otherwise start a thread to complete each async call. */
  static final String POOLED_COMPLETIONS =
      "-Djava.util.concurrent.ForkJoinPool.common.parallelism=2";

  final String title;
  private final String mainClass;

  Contender(String title, String app) {
    this.title = title;
    this.mainClass = "dev.breakwater.apps.storms." + app;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Starts its app, which asks this port for plans. Only the agent reads the settings. */
  Fork start(int port, List<String> settings) {
    var jvm =
        new Jvm("storms-" + id())
            .options(POOLED_COMPLETIONS, "-Xms128m")
            .classPath(Apps.classPath(mainClass, libraries()))
            .settings(settings.toArray(String[]::new));
    return (this == AGENT ? jvm : jvm.withoutAgent()).start(mainClass, "" + port, id());
  }

  private List<String> libraries() {
    return switch (this) {
      case NONE, AGENT -> List.of();
      case OPENAI -> List.of("com.openai:openai-java:4.109.0");
      case TEXTBOOK, TUNED ->
          List.of(
              "io.github.resilience4j:resilience4j-circuitbreaker:2.4.0",
              "io.github.resilience4j:resilience4j-retry:2.4.0");
    };
  }
}
