package dev.breakwater.it.sdks;

import java.util.function.IntUnaryOperator;

/**
 * How an SDK retries by itself.
 *
 * @param repeats how often it repeats a call after an error of this status, or after {@link #RESET}
 */
record Habits(Mark mark, IntUnaryOperator repeats) {
  static final int RESET = 0;

  /** Whether a header tells the SDK's repeats from new calls. */
  enum Mark {
    MARKED,
    UNMARKED
  }

  /** The usual habit: to repeat after a reset, a 429 and any 5xx. */
  static Habits repeating(int times, Mark mark) {
    return new Habits(
        mark, status -> status == RESET || status == 429 || status >= 500 ? times : 0);
  }

  Habits exceptAfter(int exception) {
    return new Habits(mark, status -> status == exception ? 0 : repeats.applyAsInt(status));
  }

  int repeatsAfter(int status) {
    return repeats.applyAsInt(status);
  }

  /** The requests that its repeats may add to those of a call that the agent has given up. */
  int extraRequestsAfter(int status) {
    return mark == Mark.UNMARKED ? repeatsAfter(status) : 0;
  }
}
