package dev.breakwater.observe;

import dev.breakwater.call.Event;
import dev.breakwater.call.Setback;
import dev.breakwater.config.Model;
import dev.breakwater.dialect.Usage;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Counts what happens on one target, without a lock. */
final class Meter {
  record Failure(Setback setback, long epochMillis) {}

  /** Rises with each new target. */
  final long id;

  private final AtomicLongArray slots = new AtomicLongArray(Counts.SLOTS);
  volatile @Nullable Failure lastFailure;
  volatile @Nullable Transition lastChange;

  Meter(long id) {
    this.id = id;
  }

  void count(int slot) {
    slots.incrementAndGet(slot);
  }

  void callEnded(Event.CallEnded call) {
    count(Counts.slotOf(Counts.CALLS, call.outcome()));
    time(Counts.CALL_TIMES, call.duration());
  }

  void attemptEnded(Event.AttemptEnded attempt) {
    Setback setback = attempt.setback();
    if (setback == null) {
      count(Counts.SUCCESSES);
    } else if (setback.equals(Setback.CANCELLED)) {
      count(Counts.CANCELS);
    } else {
      lastFailure = new Failure(setback, System.currentTimeMillis());
      count(Counts.FAILURES);
    }
    if (attempt.firstOutput() >= 0) {
      time(Counts.FIRST_TOKEN_TIMES, attempt.firstOutput());
    }
    Usage usage = attempt.usage();
    if (usage != null) {
      Model prices = attempt.target().terms();
      add(Counts.INPUT_TOKENS, usage.inputTokens());
      add(Counts.OUTPUT_TOKENS, usage.outputTokens());
      add(
          Counts.COST_IN_BILLIONTHS,
          billionths(usage.inputTokens(), prices.inputPrice())
              + billionths(usage.outputTokens(), prices.outputPrice()));
    }
  }

  void absorb(Counts counts) {
    for (int slot = 0; slot < Counts.SLOTS; slot++) {
      add(slot, counts.slot(slot));
    }
  }

  Counts read() {
    long[] values = new long[Counts.SLOTS];
    for (int slot = 0; slot < values.length; slot++) {
      values[slot] = slots.get(slot);
    }
    return new Counts(values);
  }

  private void time(int histogram, long nanos) {
    add(histogram, nanos / 1_000);
    count(Counts.bucketOf(histogram, nanos));
  }

  /** Token counts are the provider's word, so they may be absurd. A counter still never falls. */
  private void add(int slot, long amount) {
    if (amount > 0 && amount < Long.MAX_VALUE / 2 - slots.get(slot)) {
      slots.addAndGet(slot, amount);
    }
  }

  /** An unknown price is NaN, which rounds to nothing. */
  private static long billionths(long tokens, double pricePerMillion) {
    return Math.round(tokens * pricePerMillion * 1_000);
  }
}
