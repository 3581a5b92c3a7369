package dev.breakwater.observe;

import dev.breakwater.call.Event.Withheld;
import dev.breakwater.call.Outcome;
import java.util.Arrays;

/**
 * A reading of a {@link Meter}, or a sum or difference of readings. Every figure is a slot in one
 * array, so that a meter is one small object and the arithmetic is written once.
 */
public final class Counts {
  /** The upper bounds of a histogram's buckets in milliseconds. One more takes the rest. */
  private static final long[] BOUNDS = {
    50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 30_000, 60_000, 120_000, 300_000
  };

  private static final int BUCKETS = BOUNDS.length + 1;

  static final int SUCCESSES = 0;
  static final int FAILURES = 1;
  static final int CANCELS = 2;
  static final int INPUT_TOKENS = 3;
  static final int OUTPUT_TOKENS = 4;
  static final int COST_IN_BILLIONTHS = 5;
  static final int OPENINGS = 6;
  static final int CALLS = 7;
  static final int RETRIES = CALLS + Outcome.values().length;
  static final int WITHHELD = RETRIES + RetryReason.values().length;

  /** A histogram is its sum in microseconds, and then its buckets. */
  static final int CALL_TIMES = WITHHELD + Withheld.Action.values().length;

  static final int FIRST_TOKEN_TIMES = CALL_TIMES + 1 + BUCKETS;
  static final int SLOTS = FIRST_TOKEN_TIMES + 1 + BUCKETS;

  public static final Counts NONE = new Counts(new long[SLOTS]);

  private final long[] slots;

  /** Times in seconds. Each count is of one bucket alone, and the last bound is infinite. */
  @SuppressWarnings("ArrayRecordComponent") // Made afresh for each reader.
  public record Histogram(double[] bounds, long[] counts, double sum) {
    public long count() {
      return Arrays.stream(counts).sum();
    }
  }

  Counts(long[] slots) {
    this.slots = slots;
  }

  @SuppressWarnings("EnumOrdinal") // A slot's number never leaves this JVM.
  static int slotOf(int group, Enum<?> kind) {
    return group + kind.ordinal();
  }

  static int bucketOf(int histogram, long nanos) {
    int bucket = 0;
    while (bucket < BOUNDS.length && nanos > BOUNDS[bucket] * 1_000_000) {
      bucket++;
    }
    return histogram + 1 + bucket;
  }

  public Counts plus(Counts other) {
    return combine(other, 1);
  }

  public Counts minus(Counts other) {
    return combine(other, -1);
  }

  public long calls() {
    return sum(CALLS, RETRIES);
  }

  public long calls(Outcome outcome) {
    return slots[slotOf(CALLS, outcome)];
  }

  /** The calls that succeeded after the agent stepped in. */
  public long saved() {
    return calls(Outcome.RECOVERED) + calls(Outcome.FALLBACK);
  }

  /** The calls that no model answered, though the app had not cancelled them. */
  public long failed() {
    return calls() - calls(Outcome.OK) - saved() - calls(Outcome.CANCELLED);
  }

  public long attempts() {
    return successes() + failures() + slots[CANCELS];
  }

  public long successes() {
    return slots[SUCCESSES];
  }

  public long failures() {
    return slots[FAILURES];
  }

  public long retries() {
    return sum(RETRIES, WITHHELD);
  }

  public long retries(RetryReason reason) {
    return slots[slotOf(RETRIES, reason)];
  }

  public long withheld(Withheld.Action action) {
    return slots[slotOf(WITHHELD, action)];
  }

  public long openings() {
    return slots[OPENINGS];
  }

  public long inputTokens() {
    return slots[INPUT_TOKENS];
  }

  public long outputTokens() {
    return slots[OUTPUT_TOKENS];
  }

  public double cost() {
    return slots[COST_IN_BILLIONTHS] / 1e9;
  }

  public Histogram callTimes() {
    return histogram(CALL_TIMES);
  }

  public Histogram firstTokenTimes() {
    return histogram(FIRST_TOKEN_TIMES);
  }

  long slot(int index) {
    return slots[index];
  }

  private Histogram histogram(int start) {
    double[] bounds = new double[BUCKETS];
    Arrays.setAll(bounds, i -> i < BOUNDS.length ? BOUNDS[i] / 1e3 : Double.POSITIVE_INFINITY);
    long[] counts = Arrays.copyOfRange(slots, start + 1, start + 1 + BUCKETS);
    return new Histogram(bounds, counts, slots[start] / 1e6);
  }

  private long sum(int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += slots[i];
    }
    return sum;
  }

  private Counts combine(Counts other, int sign) {
    long[] result = new long[SLOTS];
    for (int i = 0; i < SLOTS; i++) {
      result[i] = slots[i] + sign * other.slots[i];
    }
    return new Counts(result);
  }
}
