package dev.breakwater.it.routes;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs each file on the page of recipes as it stands, with only its providers' URLs overridden. */
class RecipesIT {
  private static final Pattern TARGETS = Pattern.compile("(?m)^route\\.\\w+\\.targets=(.*)$");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  private final Map<String, MockProvider> mocks = new HashMap<>();
  private App app;
  private int calls;

  @AfterEach
  void stop() {
    app.close();
    mocks.values().forEach(MockProvider::close);
  }

  @Test
  void modelFallback() throws IOException {
    start("Fall back to another model");
    mocks.get("openai").scriptModel("gpt-4o", CHAT.error(503));

    expect(ask()).status(200).header("x-breakwater-target", "openai/gpt-4o-mini");
    assertThat(keysSeenBy("openai")).containsExactly("Bearer app", "Bearer app");
  }

  @Test
  void threeProviders() throws IOException {
    start("Fail over across three providers");
    mocks.get("openai").script(CHAT.error(503));
    mocks.get("deepseek").script(CHAT.error(503));

    expect(ask()).outcome("fallback", 3).header("x-breakwater-target", "gemini/gemini-2.5-flash");
    assertThat(keysSeenBy("deepseek")).containsExactly("Bearer DEEPSEEK_API_KEY");
    assertThat(keysSeenBy("gemini")).containsExactly("Bearer GEMINI_API_KEY");
  }

  @Test
  void cheapestFirst() throws IOException {
    start("Cheapest first");
    expect(ask()).header("x-breakwater-target", "deepseek/deepseek-chat");
    mocks.get("deepseek").script(CHAT.error(503));
    expect(ask()).header("x-breakwater-target", "holysheep/gpt-4o");
    assertThat(mocks.get("openai").requests()).isEmpty();
  }

  @Test
  void ollamaAsTheSpare() throws IOException {
    start("A local Ollama as the spare", "-Dbreakwater.retry.max-attempts=1");
    mocks.get("openai").script(CHAT.error(503));
    expect(ask()).header("x-breakwater-target", "ollama/llama3.2");
    assertThat(mocks.get("ollama").requests().get(0).headers()).doesNotContainKey("authorization");

    mocks.get("ollama").script(CHAT.error(503));
    expect(ask()).status(200).outcome("last-resort");
  }

  @Test
  void keyRotation() throws IOException {
    start("Rotate keys");
    MockProvider openai = mocks.get("openai");
    openai.script(
        CHAT.error(429).header("retry-after", "600"),
        Reply.json(429, "{\"error\":{\"code\":\"insufficient_quota\"}}"),
        CHAT.answer("gpt-4o", "Fine"));

    expect(ask()).status(200).outcome("recovered", 3);
    expect(ask()).status(200);
    assertThat(keysSeenBy("openai"))
        .containsExactly(
            "Bearer app", "Bearer OPENAI_KEY_2", "Bearer OPENAI_KEY_3", "Bearer OPENAI_KEY_3");
  }

  private void start(String heading, String... options) throws IOException {
    String page = Files.readString(Path.of("..", "docs", "recipes.md"));
    int from = page.indexOf("```properties\n", page.indexOf("## " + heading + "\n"));
    String file = page.substring(page.indexOf('\n', from), page.indexOf("```", from + 1));
    Jvm jvm = new Jvm("RecipesIT").settings(file).options(options);
    VARIABLE.matcher(file).results().forEach(name -> jvm.environment(name.group(1), name.group(1)));
    Matcher targets = TARGETS.matcher(file);
    assertThat(targets.find()).isTrue();
    for (String target : targets.group(1).split(", ", -1)) {
      String provider = target.substring(0, target.indexOf('/'));
      String origin = mocks.computeIfAbsent(provider, unused -> MockProvider.start()).url();
      Matcher given = Pattern.compile(provider + "\\.url=\\w+://[^/]+(.*)").matcher(file);
      String base = origin + (given.find() ? given.group(1) : "/v1");
      jvm.options("-Dbreakwater.provider." + provider + ".url=" + base);
    }
    app = App.start(Clients.okHttpBlocking(Clients.OKHTTP_4), jvm);
  }

  private Outcome ask() {
    String url = mocks.get("openai").url() + CHAT.uri("gpt-4o", false);
    String body = CHAT.requestBody("gpt-4o", "Question " + ++calls, false);
    return app.call(Call.post(url, body).header("authorization", "Bearer app"));
  }

  private List<String> keysSeenBy(String provider) {
    return mocks.get(provider).requests().stream()
        .map(Received::headers)
        .map(headers -> headers.get("authorization"))
        .toList();
  }
}
