package dev.breakwater.it.harness;

import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Starts the mocks and the app of a {@link SharedApp}, and looks for leaks when it is done. */
final class Stage
    implements BeforeAllCallback, ExecutionCondition, ParameterResolver, AfterAllCallback {
  private static final int MAX_AGENT_THREADS = 8;

  private final Map<Method, Scene> scenes = new HashMap<>();
  private Client client;
  private App app;

  @Override
  public void beforeAll(ExtensionContext context) {
    Class<?> testClass = context.getRequiredTestClass();
    client = ((SharedApp) context.getRequiredTestInstance()).client();
    var jvm = new Jvm(testClass.getSimpleName()).options("-Dbreakwater.strict=true");
    for (Method test :
        AnnotationSupport.findAnnotatedMethods(
            testClass, Scenario.class, HierarchyTraversalMode.TOP_DOWN)) {
      var scene = new Scene(test.getName(), client.transport(), () -> app);
      scene.settings(test.getAnnotation(Scenario.class)).forEach(jvm::settings);
      scenes.put(test, scene);
    }
    try (var first = new Scene("warmUp", client.transport(), () -> app)) {
      app = App.start(client, jvm.settings("hosts=" + first.primary().authority()));
      warmUp(first);
    }
  }

  /** Loading the classes of a first call must not eat into a scenario's timeouts. */
  private static void warmUp(Scene scene) {
    scene.primary().script(Api.CHAT.error(503), scene.stream("Ready"));
    assertThat(scene.call(scene.streamingChat()).summary())
        .as("a first call that needs a retry, in %s", scene.app().fork())
        .isEqualTo("200");
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    List<Client.Feature> needs =
        AnnotationSupport.findAnnotation(context.getTestMethod(), Scenario.class)
            .map(scenario -> List.of(scenario.needs()))
            .orElse(List.of());
    return needs.stream().anyMatch(feature -> client.lacks().contains(feature))
        ? ConditionEvaluationResult.disabled("The client lacks one of " + needs)
        : ConditionEvaluationResult.enabled("The client has what it takes");
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Scene.class;
  }

  @Override
  public Scene resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return scenes.get(context.getRequiredTestMethod());
  }

  @Override
  public void afterAll(ExtensionContext context) {
    try (App running = app) {
      if (running != null) {
        assertNoLeakedThreads();
        assertNoLeakedConnections();
      }
    } finally {
      scenes.values().forEach(Scene::close);
    }
  }

  private void assertNoLeakedThreads() {
    await("no thread to be left in a call")
        .untilAsserted(
            () ->
                assertThat(app.threads())
                    .noneMatch(thread -> thread.matches(".*dev\\.breakwater\\.(call|client)\\..*"))
                    .filteredOn(thread -> thread.startsWith("breakwater"))
                    .hasSizeLessThanOrEqualTo(MAX_AGENT_THREADS));
  }

  private void assertNoLeakedConnections() {
    await("every connection to close once the client has")
        .untilAsserted(
            () -> {
              app.shutDownClient();
              app.collectGarbage();
              assertThat(scenes.values()).filteredOn(Stage::hasOpenConnection).isEmpty();
            });
  }

  private static boolean hasOpenConnection(Scene scene) {
    return scene.mocks().stream().mapToInt(MockProvider::openConnections).sum() > 0;
  }
}
