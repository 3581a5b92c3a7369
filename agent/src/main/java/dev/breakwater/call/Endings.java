package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.SECOND;
import static java.util.Objects.requireNonNull;

import dev.breakwater.dialect.Caller;
import dev.breakwater.dialect.FailureKind;
import dev.breakwater.dialect.LocalAnswer;
import dev.breakwater.policy.Refusal;
import dev.breakwater.policy.Ticket;
import dev.breakwater.route.Target;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each way in which a call can end, and what the app then sees. */
final class Endings<R> {
  private static final String SHOULD_RETRY = "x-should-retry";
  private static final long HINT_THAT_NO_SDK_SHOULD_SLEEP = 300 * SECOND;
  private static final long LONGEST_RETRY_AFTER = 60 * SECOND;

  /** What the official SDKs try by themselves. Fewer attempts than that do not replace theirs. */
  private static final int SDK_ATTEMPTS = 3;

  private static final int LARGEST_REMEMBERED_BODY = 4096;
  private static final List<String> REMEMBERED_HEADERS =
      List.of("content-type", "content-encoding", "x-amzn-errortype");

  record Ending<R>(Answer<R> answer, Outcome outcome) {}

  private final Errand<R> errand;
  private final Repeats.@Nullable Repeat repeat;

  Endings(Errand<R> errand, Repeats.@Nullable Repeat repeat) {
    this.errand = errand;
    this.repeat = repeat;
  }

  Ending<R> success(Attempt<R> attempt, int attempts, boolean heldByBreaker) {
    if (repeat != null) {
      errand.guard().repeats().forget(errand.request());
    }
    if (!attempt.leg().asked()) {
      return real(attempt, Outcome.FALLBACK, headers(attempt, Outcome.FALLBACK, attempts));
    }
    return attempts > 1 || heldByBreaker
        ? real(attempt, Outcome.RECOVERED, headers(attempt, Outcome.RECOVERED, attempts))
        : real(attempt, Outcome.OK, Map.of());
  }

  /**
   * The provider's own failure, after {@code attempts} requests in all. No last resort hides one
   * that is the app's own, such as a bad request.
   */
  Ending<R> failure(Attempt<R> attempt, Tally tally, int attempts, boolean appsOwn, long now) {
    Setback setback = requireNonNull(attempt.verdict());
    if (errand.observing() || setback.equals(Setback.CANCELLED)) {
      Outcome outcome = setback.equals(Setback.CANCELLED) ? Outcome.CANCELLED : Outcome.FAILED;
      return real(attempt, outcome, Map.of());
    }
    boolean retried = attempts > 1 && errand.mayResend(setback);
    remember(attempt, setback, retried, tally.attemptsLeft(), now);
    Ending<R> lastResort = appsOwn ? null : lastResort(attempts);
    if (lastResort != null) {
      return lastResort;
    }
    boolean steppedIn = attempts > 1 || !attempt.leg().asked();
    Outcome outcome = steppedIn ? Outcome.EXHAUSTED : Outcome.FAILED;
    Map<String, String> headers =
        steppedIn ? headers(attempt, outcome, attempts) : new LinkedHashMap<>();
    if ((retried && (attempts >= SDK_ATTEMPTS || tally.attemptsLeft() <= 0))
        || setback.hint() > HINT_THAT_NO_SDK_SHOULD_SLEEP) {
      headers.put(SHOULD_RETRY, "false");
    }
    return real(attempt, outcome, headers);
  }

  /** Nothing could be sent, or nothing of use. */
  Ending<R> refusal(Target target, Ticket refused, int attempts, long now) {
    Ending<R> lastResort = lastResort(attempts);
    if (lastResort != null) {
      return lastResort;
    }
    Refusal refusal = refused.refusal();
    Outcome outcome =
        switch (refusal) {
          case CIRCUIT_OPEN -> Outcome.CIRCUIT_OPEN;
          case RATE_LIMIT -> Outcome.THROTTLED;
          case BULKHEAD, QUEUE_FULL -> Outcome.QUEUE_FULL;
        };
    // Some clients retry by the words in a message, so these avoid "rate limit" and status codes.
    String cause =
        switch (refusal) {
          case CIRCUIT_OPEN -> "its circuit breaker is open (breaker.hold, breaker.open-duration)";
          case RATE_LIMIT ->
              "its pace leaves no turn in the time that the call may wait"
                  + " (limit.requests-per-minute, limit.tokens-per-minute, retry.max-elapsed)";
          case BULKHEAD -> "too many calls are in flight (limit.max-concurrent)";
          case QUEUE_FULL ->
              "too many calls are waiting (limit.max-waiting, limit.max-blocked-threads)";
        };
    int status = errand.router().settings().refusalStatus();
    if (status == 0) {
      status = Caller.of(errand.request().headers()).refusalStatus(refusal == Refusal.RATE_LIMIT);
    }
    long wait = refused.retryAt() == NEVER ? 0 : refused.retryAt() - now;
    LocalAnswer answer =
        LocalAnswer.refusal(
            status,
            outcome.label().replace('-', '_'),
            "Breakwater did not send this call to " + target.printableName() + ": " + cause,
            Math.max(SECOND, Math.min(wait, LONGEST_RETRY_AFTER)));
    if (Caller.isFeign()) {
      errand.guard().repeats().refused(errand.request(), now);
      answer = answer.withNoWait();
    }
    return local(answer, outcome, attempts);
  }

  /** An SDK's own repeat of a call that has no attempts left ends as that call did. */
  Ending<R> replay(Repeats.Spent earlier, long now) {
    int repeats = requireNonNull(repeat).number();
    errand.guard().repeats().remember(errand.request(), earlier, true, repeats, now);
    if (earlier.response() != null) {
      return local(earlier.response(), Outcome.EXHAUSTED, 0);
    }
    String message =
        "Breakwater has used up this call's attempts on "
            + errand.plan().asked().printableName()
            + " (retry.max-attempts, retry.max-billed-attempts). The last ended in: "
            + earlier.summary();
    return new Ending<>(new Answer.Failed<>(new IOException(message)), Outcome.EXHAUSTED);
  }

  private void remember(Attempt<R> attempt, Setback setback, boolean retried, int left, long now) {
    Repeats.Spent earlier = repeat == null ? null : repeat.earlier();
    boolean quota = setback.kind() == FailureKind.QUOTA;
    if (quota || retried || (earlier != null && errand.mayResend(setback))) {
      int attemptsLeft = quota ? 0 : earlier != null ? earlier.attemptsLeft() - 1 : left;
      String id = Caller.of(errand.request().headers()).invocationId();
      Repeats.Spent spent = new Repeats.Spent(attemptsLeft, id, copyOf(attempt), setback.summary());
      int repeats = repeat == null ? 0 : repeat.number();
      errand.guard().repeats().remember(errand.request(), spent, !quota, repeats, now);
    }
  }

  private static @Nullable LocalAnswer copyOf(Attempt<?> attempt) {
    if (attempt.response() == null || !attempt.inspection().isError()) {
      return null;
    }
    Inspection seen = attempt.inspection();
    if (seen.held.size() > LARGEST_REMEMBERED_BODY) {
      return LocalAnswer.refusal(
          seen.status, "exhausted", "This call has no attempts left", SECOND);
    }
    Map<String, String> headers = new LinkedHashMap<>();
    for (String name : REMEMBERED_HEADERS) {
      String value = seen.headers.first(name);
      if (value != null) {
        headers.put(name, value);
      }
    }
    return new LocalAnswer(seen.status, headers, seen.held.toArray().clone());
  }

  private @Nullable Ending<R> lastResort(int attempts) {
    String text = errand.plan().lastResort();
    LocalAnswer answer = text == null ? null : LocalAnswer.lastResort(errand.intent(), text);
    return answer == null ? null : local(answer, Outcome.LAST_RESORT, attempts);
  }

  private Ending<R> real(Attempt<R> attempt, Outcome outcome, Map<String, String> headers) {
    return new Ending<>(attempt.toAnswer(headers), outcome);
  }

  private Ending<R> local(LocalAnswer answer, Outcome outcome, int attempts) {
    Map<String, String> headers = headers(outcome, attempts);
    headers.putAll(answer.headers());
    headers.put("content-length", Integer.toString(answer.body().length));
    headers.put(SHOULD_RETRY, "false");
    return new Ending<>(new Answer.Local<>(answer.status(), headers, answer.body()), outcome);
  }

  private static Map<String, String> headers(Attempt<?> attempt, Outcome outcome, int attempts) {
    Map<String, String> headers = headers(outcome, attempts);
    if (!attempt.leg().asked()) {
      headers.put("x-breakwater-target", attempt.leg().target().printableName());
    }
    return headers;
  }

  private static Map<String, String> headers(Outcome outcome, int attempts) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("x-breakwater-attempts", Integer.toString(attempts));
    headers.put("x-breakwater-outcome", outcome.label());
    return headers;
  }
}
