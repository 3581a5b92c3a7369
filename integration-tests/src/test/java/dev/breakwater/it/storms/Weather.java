package dev.breakwater.it.storms;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Caller;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.function.Predicate;

/** How a provider behaves in one run. It sees one request at a time, and may keep state. */
@FunctionalInterface
interface Weather {
  Duration ANSWER_TIME = Duration.ofMillis(100);
  Duration FAILURE_TIME = Duration.ofMillis(10);

  Reply reply(Visit visit);

  /** A request that arrives at this second of the storm, and the usual replies to it. */
  record Visit(Received request, Ask ask, double second, Random dice) {
    Api api() {
      return Api.of(request);
    }

    Reply answer(Duration delay) {
      return api().answer(request, Caller.FIRST_WORD, " there.").after(delay);
    }

    Reply error(int status) {
      return api().error(status).after(FAILURE_TIME);
    }

    Reply tooMany(double waitSeconds) {
      return error(429).header("retry-after", "" + (long) Math.ceil(waitSeconds));
    }
  }

  static Weather fair() {
    return visit -> visit.answer(ANSWER_TIME);
  }

  static Weather slow(int leastSeconds, int mostSeconds) {
    return visit ->
        visit.answer(
            Duration.ofMillis(visit.dice().nextInt(leastSeconds * 1000, mostSeconds * 1000)));
  }

  /** Works on so many requests at once, and turns the others away. */
  static Weather frail(int slots, Duration answerTime) {
    Queue<Double> busyUntil = new ArrayDeque<>();
    return visit -> {
      busyUntil.removeIf(end -> end <= visit.second());
      if (busyUntil.size() == slots) {
        return visit.error(503);
      }
      busyUntil.add(visit.second() + answerTime.toMillis() / 1e3);
      return visit.answer(answerTime);
    };
  }

  default Weather except(Predicate<Visit> when, Weather other) {
    return visit -> (when.test(visit) ? other : this).reply(visit);
  }

  default Weather failing(double share) {
    return except(chance(share), visit -> visit.error(503));
  }

  default Weather down(Span span) {
    return except(visit -> span.contains(visit.second()), visit -> visit.error(503));
  }

  default Weather failingFor(Ask.Kind kind, int status) {
    return except(visit -> visit.ask().kind() == kind, visit -> visit.error(status));
  }

  default Weather throttling(Predicate<Visit> when) {
    return except(when, visit -> visit.tooMany(1));
  }

  /** This share of streams sends only keep-alives for so long, and then its answer. */
  default Weather stalling(double share, int seconds) {
    return except(
        chance(share),
        visit -> {
          String model = visit.ask().model();
          Reply reply = visit.api().unfinishedStream(model).after(ANSWER_TIME);
          for (int i = 0; i < 2 * seconds; i++) {
            reply = reply.piece(": keep-alive\n\n").pause(Duration.ofMillis(500));
          }
          return reply
              .piece(visit.api().delta(model, Caller.FIRST_WORD))
              .piece(visit.api().ending(model, Caller.FIRST_WORD));
        });
  }

  static Predicate<Visit> chance(double share) {
    return visit -> visit.dice().nextDouble() < share;
  }
}
