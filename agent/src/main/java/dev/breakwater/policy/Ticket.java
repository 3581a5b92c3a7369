package dev.breakwater.policy;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's way through a {@link Gate}: its place in the queue, then its permit. Fields without
 * an accessor belong to the gate, and are guarded by its lock.
 */
public final class Ticket {

  /** A ticket only moves down this list. */
  public enum State {
    WAITING,
    REFUSED,
    GRANTED,
    RETURNED
  }

  /** The call behind a ticket. The gate calls these under its lock, so none of them may block. */
  public interface Holder {
    /** Asks for leave to wait. False past a bound on waiting calls or blocked threads. */
    boolean takeSeat();

    /** The ticket was granted or refused. */
    void wake();
  }

  /** It writes without the fence of a volatile write, which costs as much as taking the lock. */
  private static final AtomicReferenceFieldUpdater<Ticket, State> STATE =
      AtomicReferenceFieldUpdater.newUpdater(Ticket.class, State.class, "state");

  final Holder holder;
  final long credential;
  final long arrivedAt;
  final long giveUpAt;
  final int failures;
  boolean repeat;
  boolean hasAlternative;
  long promptTokens;
  long maxOutputTokens;

  private volatile @Nullable State state;
  Refusal refusal = Refusal.CIRCUIT_OPEN;
  long retryAt;
  @Nullable Lane lane;
  long queueNumber;
  long queuedAt;
  long startedAt;
  long answeredAt = -1;
  boolean outOfTurn;

  boolean mayProbeEarly;
  int epoch;
  FailureRuns.@Nullable Gap gap;
  @Nullable Ramp ramp;

  double cost;
  long sendNumber;
  double requestsMark;
  double tokensNeeded;
  double tokensMark;
  @Nullable Allowance requestsLeft;
  @Nullable Allowance tokensLeft;

  /**
   * Makes a ticket for a call that arrived at {@code arrivedAt}, will wait until {@code giveUpAt},
   * and has failed on this target {@code failures} times.
   */
  public Ticket(Holder holder, long credential, long arrivedAt, long giveUpAt, int failures) {
    this.holder = holder;
    this.credential = credential;
    this.arrivedAt = arrivedAt;
    this.giveUpAt = giveUpAt;
    this.failures = failures;
  }

  public void estimateTokens(long prompt, long maxOutput) {
    promptTokens = prompt;
    maxOutputTokens = maxOutput;
  }

  /** The call repeats one that was given up, so its failure is no new evidence. */
  public void markRepeat() {
    repeat = true;
  }

  /** The call has another target to go to, so it need not probe this one ahead of time. */
  public void markAlternative() {
    hasAlternative = true;
  }

  /** Notes the limit headers of the response. Call it before telling the gate the outcome. */
  public void limitsReported(@Nullable Allowance requests, @Nullable Allowance tokens) {
    requestsLeft = requests;
    tokensLeft = tokens;
  }

  public State state() {
    State now = state;
    return now == null ? State.WAITING : now;
  }

  void moveTo(State next) {
    STATE.lazySet(this, next);
  }

  public Refusal refusal() {
    return refusal;
  }

  /** After a refusal: when it may be worth asking again. */
  public long retryAt() {
    return retryAt;
  }
}
