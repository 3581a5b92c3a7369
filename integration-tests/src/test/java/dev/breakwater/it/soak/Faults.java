package dev.breakwater.it.soak;

import static dev.breakwater.demo.mock.Api.CHAT;

import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.soak.app.Order;
import java.time.Duration;
import java.util.Random;

/** A provider that fails in every way it can, and puts the call's id in whatever it says. */
final class Faults implements Behaviour {
  private static final Duration MOMENT = Duration.ofMillis(1);

  /** Longer than the timed model's timeouts. It has to end, since observe mode cuts nothing. */
  private static final Duration STALL = Duration.ofMillis(300);

  private final Random dice;

  Faults(long seed) {
    dice = new Random(seed);
  }

  @Override
  public Reply reply(Received request) {
    String prompt = request.json().at("/messages/0/content").asText();
    String id = prompt.substring(0, prompt.indexOf('>') + 1);
    String model = request.model();
    Reply good = CHAT.answer(request, id + "a ", id + "b ", id + "c ");
    boolean streamed = request.json().path("stream").asBoolean();
    int roll = dice.nextInt(100);
    if (model.equals(Order.LIMITED) && roll < 30) {
      return error(429, id).header("retry-after-ms", "20");
    }
    if (model.equals(Order.TIMED) && roll < 3) {
      return streamed && roll > 0 ? pausing(model, id, STALL, roll - 1) : good.after(STALL);
    }
    if (roll < (model.equals(Order.SHAKY) ? 70 : 10)) {
      return streamed && dice.nextBoolean() ? brokenStream(model, id) : failure(id);
    }
    return switch (dice.nextInt(20)) {
      case 0 -> good.gzip();
      case 1 -> good.after(MOMENT);
      case 2, 3, 4 -> streamed ? pausing(model, id, MOMENT, dice.nextInt(3)) : good;
      default -> good;
    };
  }

  private Reply failure(String id) {
    return switch (dice.nextInt(8)) {
      case 0 -> Reply.reset();
      case 1 -> error(400, id);
      case 2 -> error(500, id).thenClose();
      case 3 -> error(503, id).gzip();
      case 4 -> Reply.status(200).header("content-type", "application/json").piece("{").thenDrop();
      default -> error(503, id);
    };
  }

  private Reply brokenStream(String model, String id) {
    Reply begun = CHAT.unfinishedStream(model, id + "a ");
    return switch (dice.nextInt(5)) {
      case 0 -> CHAT.unfinishedStream(model).piece("data: " + error(500, id).text() + "\n\n");
      case 1 -> CHAT.unfinishedStream(model).pause(MOMENT).thenReset();
      case 2 -> begun.pause(MOMENT).thenReset();
      case 3 -> begun.thenDrop();
      default -> begun.pause(MOMENT).thenDrop();
    };
  }

  private static Reply pausing(String model, String id, Duration pause, int beforeDelta) {
    Reply reply = CHAT.unfinishedStream(model);
    for (int i = 0; i < 3; i++) {
      reply = i == beforeDelta ? reply.pause(pause) : reply;
      reply = reply.piece(CHAT.delta(model, id + "abc".charAt(i) + " "));
    }
    return reply.piece(CHAT.ending(model, ""));
  }

  private static Reply error(int status, String id) {
    String code =
        status == 400
            ? "invalid_request_error"
            : status == 429 ? "rate_limit_exceeded" : "server_error";
    return CHAT.error(status, code, id + "error");
  }
}
