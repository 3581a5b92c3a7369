package dev.breakwater.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.shop.ShopAssistant;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One run of the shop assistant through an act, in a JVM of its own and against fresh mocks. */
final class Performance implements AutoCloseable {
  private static final int CUSTOMERS_A_SECOND = 5;
  private static final Duration ANSWER_TIME = Duration.ofMillis(50);
  private static final Map<String, String> ANSWERS =
      Map.of(
          "classify", "Returns",
          "retrieve", "Anything can be returned within 30 days.",
          "answer", "Yes, within 30 days.",
          "suggest", "A size chart.");

  private final Act act;
  private final MockProvider primary = MockProvider.start().behave(Performance::answer);
  private final MockProvider spare = MockProvider.start().behave(Performance::answer);
  private final Tally tally = new Tally();

  Performance(Act act) {
    this.act = act;
  }

  /** Plays the act with these JVM options, and returns the results as rows of a table. */
  Map<String, String> play(List<String> options) throws IOException, InterruptedException {
    Process app = start(options);
    try {
      var questions = new PrintWriter(app.outputWriter(UTF_8), true);
      BufferedReader answers = app.inputReader(UTF_8);
      // One customer in calm weather, so that starting a JVM is no part of the act.
      questions.println("Are you open?");
      if (answers.readLine() == null) {
        throw new IOException("The shop assistant ended before its first answer");
      }
      long calmRequests = primary.requestCount();
      var reader = new Thread(() -> answers.lines().forEach(tally::add));
      reader.start();
      serveCustomers(questions, reader);
      if (tally.finished() != act.customers) {
        throw new IOException("The shop assistant ended before its last answer");
      }
      return results(primary.requestCount() - calmRequests);
    } finally {
      app.destroy();
    }
  }

  private Process start(List<String> options) throws IOException {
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
    return builder.start();
  }

  private void serveCustomers(PrintWriter questions, Thread reader) throws InterruptedException {
    long began = System.nanoTime();
    var dice = new Random(1);
    primary.behave(
        request -> dice.nextDouble() < act.failureRate(since(began)),
        request -> Api.CHAT.error(503));
    for (int tick = 1; reader.isAlive(); tick++) {
      if (tick <= act.customers) {
        questions.println("Can I send back order " + tick + "?");
      } else {
        questions.close();
      }
      reader.join(1000 / CUSTOMERS_A_SECOND);
      if (tick % CUSTOMERS_A_SECOND == 0 || !reader.isAlive()) {
        showProgress(since(began), Math.min(tick, act.customers));
      }
    }
  }

  private void showProgress(Duration time, int asked) {
    int finished = tally.finished();
    long answered = Math.min(tally.answered(), finished);
    System.out.printf(
        "  %4.1f s  provider %-5s  %2d answered  %2d lost  %2d waiting%n",
        time.toMillis() / 1000.0,
        act.failureRate(time) < 1 ? "flaky" : "down",
        answered,
        finished - answered,
        asked - finished);
  }

  private Map<String, String> results(long primaryRequests) {
    var rows = new LinkedHashMap<String, String>();
    rows.put("customers answered", tally.answered() + " of " + act.customers);
    tally.steps().forEach((step, summary) -> rows.put("step " + step, summary));
    rows.put("requests to primary", String.valueOf(primaryRequests));
    rows.put("requests to spare", String.valueOf(spare.requestCount()));
    return rows;
  }

  private static Reply answer(Received request) {
    String text = ANSWERS.getOrDefault(request.headers().getOrDefault("x-step", ""), "Pardon?");
    return Api.CHAT.answer(request, text).after(ANSWER_TIME);
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }

  @Override
  public void close() {
    primary.close();
    spare.close();
  }
}
