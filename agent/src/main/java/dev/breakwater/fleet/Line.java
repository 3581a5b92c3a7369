package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.LONG_AGO;
import static dev.breakwater.policy.Scheduler.MILLISECOND;

import java.util.StringJoiner;

/**
 * The numbers of one line of a report. An instant is written as milliseconds from the moment of
 * writing, so that no two clocks are ever compared.
 */
final class Line {
  private static final String NEVER_WAS = "-";

  /** Thirty years of milliseconds: far from where sums of nanoseconds overflow. */
  private static final long LARGEST = 1_000_000_000_000L;

  private static final double THOUSANDTHS = 1000;

  private Line() {}

  static final class Writer {
    private final StringJoiner words = new StringJoiner(" ");
    private final long now;

    Writer(long now) {
      this.now = now;
    }

    Writer count(long count) {
      words.add(Long.toString(Math.max(-LARGEST, Math.min(count, LARGEST))));
      return this;
    }

    Writer rate(double perSecond) {
      return count(Math.round(perSecond * THOUSANDTHS));
    }

    Writer instant(long instant) {
      if (instant == LONG_AGO) {
        words.add(NEVER_WAS);
        return this;
      }
      return count((instant - now) / MILLISECOND);
    }

    String text() {
      return words.toString();
    }
  }

  /** Every method throws {@link IllegalArgumentException} at anything but what it expects. */
  static final class Reader {
    private final String[] words;
    private final long writtenAt;
    private int next;

    Reader(String text, long writtenAt) {
      this.words = text.split(" ", -1);
      this.writtenAt = writtenAt;
    }

    long count() {
      return number(word(), 0, LARGEST);
    }

    double rate() {
      return count() / THOUSANDTHS;
    }

    long past() {
      return instant(0);
    }

    long instant() {
      return instant(LARGEST);
    }

    private long instant(long latest) {
      String word = word();
      return word.equals(NEVER_WAS)
          ? LONG_AGO
          : writtenAt + number(word, -LARGEST, latest) * MILLISECOND;
    }

    private String word() {
      if (next == words.length) {
        throw new IllegalArgumentException("too few numbers");
      }
      return words[next++];
    }

    private static long number(String word, long least, long most) {
      long number = Long.parseLong(word);
      if (number < least || number > most) {
        throw new IllegalArgumentException("out of range");
      }
      return number;
    }
  }
}
