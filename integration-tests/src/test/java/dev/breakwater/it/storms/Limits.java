package dev.breakwater.it.storms;

import static java.time.ZoneOffset.UTC;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.storms.Weather.Visit;
import java.time.Instant;

/** Providers that enforce a rate limit. */
final class Limits {
  /** The output tokens that the mock reports for every answer. */
  private static final int OUTPUT_TOKENS = 5;

  /** A bucket that refills steadily. */
  record Bucket(double perSecond, double size, double atStart) {
    double suppliedBy(double second) {
      return atStart + perSecond * second;
    }
  }

  private static final class Level {
    private final Bucket bucket;
    private double left;
    private double asOf;

    Level(Bucket bucket) {
      this.bucket = bucket;
      this.left = bucket.atStart();
    }

    boolean take(double amount, double second) {
      left = Math.min(bucket.size(), left + (second - asOf) * bucket.perSecond());
      asOf = second;
      if (left < amount) {
        return false;
      }
      left -= amount;
      return true;
    }

    double secondsUntil(double amount) {
      return (amount - left) / bucket.perSecond();
    }
  }

  private Limits() {}

  static Weather requests(Bucket bucket) {
    var level = new Level(bucket);
    return Weather.fair().throttling(visit -> !level.take(1, visit.second()));
  }

  /** Allows a few more requests, then none until the window opens, then so many each minute. */
  static Weather fixedWindow(int perMinute, int leftAtStart, double opens, boolean truthful) {
    return new Weather() {
      private int left = leftAtStart;
      private double next = opens;

      @Override
      public Reply reply(Visit visit) {
        for (; next <= visit.second(); next += 60) {
          left = perMinute;
        }
        return left-- > 0
            ? visit.answer(ANSWER_TIME)
            : visit.tooMany(truthful ? next - visit.second() : 1);
      }
    };
  }

  /** Counts the tokens of each prompt, and tells what is left in this vendor's headers. */
  static Weather tokens(Bucket bucket, Api vendor) {
    var level = new Level(bucket);
    return visit -> {
      int tokens = visit.ask().tokens();
      Reply reply =
          level.take(tokens, visit.second())
              ? answerWithUsage(visit)
              : visit.tooMany(level.secondsUntil(tokens));
      long limit = (long) bucket.size();
      long millisUntilFull = (long) (1000 * level.secondsUntil(bucket.size()));
      return vendor == Api.ANTHROPIC
          ? anthropicHeaders(reply, limit, (long) level.left, millisUntilFull)
          : openAiHeaders(reply, limit, (long) level.left, millisUntilFull);
    };
  }

  private static Reply answerWithUsage(Visit visit) {
    int tokens = visit.ask().tokens();
    String body =
        visit
            .answer(Weather.ANSWER_TIME)
            .text()
            .replaceAll("(?<=\"(prompt|input)_tokens\":)\\d+", "" + tokens)
            .replaceAll("(?<=\"total_tokens\":)\\d+", "" + (tokens + OUTPUT_TOKENS));
    return Reply.json(200, body).after(Weather.ANSWER_TIME);
  }

  private static Reply openAiHeaders(Reply reply, long limit, long left, long millisUntilFull) {
    return reply
        .header("x-ratelimit-limit-tokens", "" + limit)
        .header("x-ratelimit-remaining-tokens", "" + left)
        .header("x-ratelimit-reset-tokens", millisUntilFull / 1e3 + "s");
  }

  /** These are coarser: thousands of tokens, and whole seconds. */
  private static Reply anthropicHeaders(Reply reply, long limit, long left, long millisUntilFull) {
    Instant now = Instant.now();
    Instant full = now.plusMillis(millisUntilFull).truncatedTo(SECONDS);
    return reply
        .header("date", RFC_1123_DATE_TIME.format(now.atOffset(UTC)))
        .header("anthropic-ratelimit-input-tokens-limit", "" + limit)
        .header("anthropic-ratelimit-input-tokens-remaining", "" + Math.round(left / 1e3) * 1000)
        .header("anthropic-ratelimit-input-tokens-reset", full.toString());
  }
}
