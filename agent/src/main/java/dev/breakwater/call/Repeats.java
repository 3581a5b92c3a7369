package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.dialect.Caller;
import dev.breakwater.dialect.Credentials;
import dev.breakwater.dialect.LocalAnswer;
import dev.breakwater.http.Request;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Remembers calls that were given up, so that retries above the agent do not multiply its own.
 * Unmarked repeats cannot be told from a new caller's identical prompt, so they are never refused,
 * and each spent call limits only one of them at a time.
 */
final class Repeats {
  private static final int MOST_CALLS = 2_000;

  /** How long to expect each next repeat. The slowest known loop waits 2, 10, 50, then 180 s. */
  private static final long[] MEMORY = {5 * SECOND, 15 * SECOND, 60 * SECOND, 200 * SECOND};

  /** A fingerprint and when it expires, as a JDK type so that no thread holds a class of ours. */
  private static final ThreadLocal<long @Nullable []> REFUSED_ON_THREAD = new ThreadLocal<>();

  /**
   * A call that was given up.
   *
   * @param attemptsLeft what its marked repeats may still send
   * @param response its last response; null if it ended in an exception
   * @param summary its last setback
   */
  record Spent(
      int attemptsLeft,
      @Nullable String invocationId,
      @Nullable LocalAnswer response,
      String summary) {}

  /**
   * A call that repeats an earlier one.
   *
   * @param earlier null where the SDK marks a repeat of a call that the agent did not retry
   * @param number how many repeats of it came before
   */
  record Repeat(@Nullable Spent earlier, boolean marked, int number) {
    boolean mayBeSent() {
      return !marked || earlier == null || earlier.attemptsLeft > 0;
    }
  }

  private record Entry(Spent spent, int expected, int repeats, long expiresAt) {}

  private final Map<Long, Entry> entries = new LinkedHashMap<>();
  private volatile long rememberUntil;
  private volatile long refusalsUntil;

  /** Null for a call that repeats nothing, which costs next to nothing while no call fails. */
  @Nullable Repeat recognise(Request request, long now) {
    if (now >= rememberUntil) {
      return Caller.isRepeat(request.headers()) ? new Repeat(null, true, 0) : null;
    }
    Caller caller = Caller.of(request.headers());
    long key = fingerprint(request);
    synchronized (this) {
      Entry entry = entries.get(key);
      if (entry == null || now >= entry.expiresAt) {
        return caller.repeat() ? new Repeat(null, true, 0) : null;
      }
      String id = caller.invocationId();
      boolean sameId = id != null && id.equals(entry.spent.invocationId);
      // An app may send one id with every call, so an id alone marks only so many repeats.
      boolean marked = caller.repeat() || (sameId && entry.repeats < MEMORY.length);
      if (!marked && entry.expected == 0) {
        return null;
      }
      int expected = Math.max(0, entry.expected - 1);
      entries.put(key, new Entry(entry.spent, expected, entry.repeats, entry.expiresAt));
      return new Repeat(entry.spent, marked, entry.repeats + 1);
    }
  }

  /**
   * {@code limitsUnmarked} is false where the agent made no retries that a repeat would multiply.
   */
  void remember(Request request, Spent spent, boolean limitsUnmarked, int repeats, long now) {
    long key = fingerprint(request);
    long expiresAt = now + MEMORY[Math.min(repeats, MEMORY.length - 1)];
    synchronized (this) {
      Entry old = entries.remove(key);
      int expected = old == null || now >= old.expiresAt ? 0 : old.expected;
      entries.put(key, new Entry(spent, expected + (limitsUnmarked ? 1 : 0), repeats, expiresAt));
      if (entries.size() > MOST_CALLS) {
        entries.remove(entries.keySet().iterator().next());
      }
      rememberUntil = Math.max(rememberUntil, expiresAt);
    }
  }

  /** The same request has succeeded after all. */
  void forget(Request request) {
    long key = fingerprint(request);
    synchronized (this) {
      entries.remove(key);
    }
  }

  /** For a caller that answers a refusal by repeating its call at once, on the same thread. */
  void refused(Request request, long now) {
    REFUSED_ON_THREAD.set(new long[] {fingerprint(request), now + SECOND});
    refusalsUntil = now + SECOND;
  }

  /** Whether this is such a repeat. Its call has had its time to wait already. */
  boolean followsRefusal(Request request, long now) {
    long[] last = now < refusalsUntil ? REFUSED_ON_THREAD.get() : null;
    return last != null && now < last[1] && last[0] == fingerprint(request);
  }

  private static long fingerprint(Request request) {
    CRC32C body = new CRC32C();
    body.update(request.body());
    long address = (request.method() + request.url().full()).hashCode();
    return (address << 32 | body.getValue()) ^ Credentials.fingerprint(request);
  }
}
