package dev.breakwater.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.demo.mock.Api;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Random;

/** Keeps the shop busy in changing weather until it is stopped, so that the page has a story. */
final class Showcase {
  private static final int CUSTOMERS_A_SECOND = 5;

  /** A spell of weather: the share of requests that the primary fails, for each of its models. */
  private record Spell(String title, int seconds, double small, double large) {}

  private static final Spell CALM = new Spell("Calm.", 15, 0, 0);
  private static final List<Spell> SPELLS =
      List.of(
          CALM,
          new Spell("A storm: the primary fails 3 requests in 10.", 20, 0.3, 0.3),
          CALM,
          new Spell("The primary is down.", 15, 1, 1),
          CALM,
          new Spell("The primary's large model is down.", 25, 0, 1));

  private final Random dice = new Random(1);
  private volatile Spell spell = CALM;

  private Showcase() {}

  static void run(String agent, String port) throws IOException, InterruptedException {
    try (var shop = new Shop()) {
      new Showcase()
          .play(
              shop,
              List.of(agent, "-Dbreakwater.admin.port=" + port, "-Dbreakwater.strict=true"),
              port);
    }
  }

  private void play(Shop shop, List<String> options, String port)
      throws IOException, InterruptedException {
    shop.spare.withoutRecording();
    shop.primary
        .withoutRecording()
        .behave(
            request ->
                dice.nextDouble() < (request.model().equals("large") ? spell.large : spell.small),
            request -> Api.CHAT.error(503));
    Process app = shop.start(options);
    new Thread(() -> app.inputReader(UTF_8).lines().forEach(answer -> {})).start();
    System.out.printf("%nOpen http://127.0.0.1:%s/ in a browser. Ctrl-C ends the demo.%n%n", port);
    var questions = new PrintWriter(app.outputWriter(UTF_8), true);
    long order = 0;
    while (true) {
      for (Spell next : SPELLS) {
        spell = next;
        System.out.println(next.title);
        for (int i = 0; i < next.seconds * CUSTOMERS_A_SECOND; i++) {
          order++;
          questions.println("Can I send back order " + order + "?");
          if (app.waitFor(1000 / CUSTOMERS_A_SECOND, MILLISECONDS)) {
            throw new IOException("The shop assistant has ended");
          }
        }
      }
    }
  }
}
