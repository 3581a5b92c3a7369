package dev.breakwater.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.shop.ShopAssistant;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The shop assistant in a JVM of its own, and two fresh mocks for it to call. */
final class Shop implements AutoCloseable {
  private static final Duration ANSWER_TIME = Duration.ofMillis(50);
  private static final Map<String, String> ANSWERS =
      Map.of(
          "classify", "Returns",
          "retrieve", "Anything can be returned within 30 days.",
          "answer", "Yes, within 30 days.",
          "suggest", "A size chart.");

  final MockProvider primary = MockProvider.start().behave(Shop::answer);
  final MockProvider spare = MockProvider.start().behave(Shop::answer);

  /** Starts it with these JVM options. It answers each line of its input, and ends with that. */
  Process start(List<String> options) throws IOException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.add(ShopAssistant.class.getName());
    var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("(OPENAI|AZURE_OPENAI|BREAKWATER)_.*"));
    environment.put("OPENAI_API_KEY", "demo-key");
    environment.put("OPENAI_BASE_URL", primary.url() + "/v1");
    environment.put("PRIMARY_URL", primary.url() + "/v1");
    environment.put("SPARE_URL", spare.url() + "/v1");
    Process app = builder.start();
    // One customer in calm weather, so that starting a JVM is no part of what follows.
    new PrintWriter(app.outputWriter(UTF_8), true).println("Are you open?");
    if (app.inputReader(UTF_8).readLine() == null) {
      throw new IOException("The shop assistant ended before its first answer");
    }
    return app;
  }

  private static Reply answer(Received request) {
    String text = ANSWERS.getOrDefault(request.headers().getOrDefault("x-step", ""), "Pardon?");
    return Api.CHAT.answer(request, text).after(ANSWER_TIME);
  }

  @Override
  public void close() {
    primary.close();
    spare.close();
  }
}
