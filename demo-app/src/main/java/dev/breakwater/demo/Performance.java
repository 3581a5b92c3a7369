package dev.breakwater.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.demo.mock.Api;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One run of the shop assistant through an act. */
final class Performance {
  private static final int CUSTOMERS_A_SECOND = 5;

  private final Act act;
  private final Shop shop;
  private final Tally tally = new Tally();

  Performance(Act act, Shop shop) {
    this.act = act;
    this.shop = shop;
  }

  /** Plays the act with these JVM options, and returns the results as rows of a table. */
  Map<String, String> play(List<String> options) throws IOException, InterruptedException {
    Process app = shop.start(options);
    try {
      var questions = new PrintWriter(app.outputWriter(UTF_8), true);
      BufferedReader answers = app.inputReader(UTF_8);
      long calmRequests = shop.primary.requestCount();
      var reader = new Thread(() -> answers.lines().forEach(tally::add));
      reader.start();
      serveCustomers(questions, reader);
      if (tally.finished() != act.customers) {
        throw new IOException("The shop assistant ended before its last answer");
      }
      return results(shop.primary.requestCount() - calmRequests);
    } finally {
      app.destroy();
    }
  }

  private void serveCustomers(PrintWriter questions, Thread reader) throws InterruptedException {
    long began = System.nanoTime();
    var dice = new Random(1);
    shop.primary.behave(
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
    rows.put("requests to spare", String.valueOf(shop.spare.requestCount()));
    return rows;
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }
}
