package dev.breakwater.it.sdks;

import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.harness.Scene.MODEL;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Scene;
import dev.breakwater.it.harness.SharedApp;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.util.UUID;

/** What the scenarios need to know of an SDK, which runs at its default settings. */
interface SdkUnderTest extends SharedApp {
  String TEXT = "Grüße from the mock";

  Api api();

  Habits habits();

  /** The simple name of the exception that it throws for a status, or for {@link Habits#RESET}. */
  String exceptionFor(int status);

  /** The status that the agent refuses this SDK's calls with while a breaker is open. */
  default int refusalStatus() {
    return 503;
  }

  /** The most repeats to wait for, where the SDK's own loop is slow. */
  default int repeatsToWatch() {
    return Integer.MAX_VALUE;
  }

  default Reply answer() {
    return api().answer(MODEL, TEXT);
  }

  default Reply error(int status) {
    return api().error(status);
  }

  default Reply spentQuota() {
    return switch (api()) {
      case ANTHROPIC ->
          api().error(400, "invalid_request_error", "Your credit balance is too low.");
      case GEMINI -> api().error(429, "RESOURCE_EXHAUSTED", "Quota exceeded, limit: 0");
      default -> api().error(429, "insufficient_quota", "You exceeded your current quota.");
    };
  }

  default Call prompt(Scene scene) {
    return Call.post(scene.primary().url(), "Question " + UUID.randomUUID());
  }

  default void expectText(Outcome outcome, String text) {
    expect(outcome).status(200).body(text);
  }

  /** How often the SDK has handed a request to its HTTP client, and had an answer. */
  default long sdkTries(Scene scene) {
    String bean = "breakwater:type=Breaker,provider=" + scene.primaryName() + ",model=" + MODEL;
    return await(bean)
        .ignoreExceptions()
        .until(() -> (Long) scene.app().attribute(bean, "Calls"), calls -> true);
  }

  /** Prints figures that are measured but not asserted. */
  default void report(String figures) {
    System.out.println(getClass().getSimpleName() + ": " + figures);
  }

  static Client driver(String name, String... libraries) {
    return Client.of("dev.breakwater.apps.sdks." + name, libraries);
  }
}
