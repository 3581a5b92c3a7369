package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.dialect.FailureKind;
import dev.breakwater.dialect.RateLimits;
import dev.breakwater.dialect.Usage;
import dev.breakwater.http.Headers;
import dev.breakwater.policy.Allowance;
import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Ticket;
import dev.breakwater.route.Target;
import org.jspecify.annotations.Nullable;

/**
 * Tells a target how an attempt on it went. Calls that are not inference hold a ticket that was
 * never granted, which the gate ignores.
 */
final class Permit {
  private static final long PATIENT_WHERE_UNKNOWN = SECOND;

  private final Target target;
  private final Gate gate;
  private final Ticket ticket;

  Permit(Target target, Ticket ticket) {
    this.target = target;
    this.gate = target.gate();
    this.ticket = ticket;
  }

  /** Whether an app that gives up after this long has given the target a fair chance. */
  boolean isPatient(long waited) {
    long usual = gate.usualAnswerTime();
    return waited >= (usual == 0 ? PATIENT_WHERE_UNKNOWN : usual * 3 / 2);
  }

  /** Whether a connection may have gone stale in the pool since the target last answered. */
  boolean followsAnAnswer() {
    return gate.lastAnswerAt() > gate.lastFailureAt();
  }

  void readLimits(Headers headers) {
    RateLimits limits = RateLimits.of(headers, System.currentTimeMillis());
    if (limits != null) {
      ticket.limitsReported(allowance(limits.requests()), allowance(limits.tokens()));
    }
  }

  void firstOutput(long now) {
    gate.answered(ticket, now);
  }

  void giveBack(@Nullable Setback setback, @Nullable Usage usage, long now) {
    if (setback == null) {
      long input = usage == null ? -1 : usage.inputTokens();
      gate.succeeded(ticket, input, usage == null ? -1 : usage.outputTokens(), now);
      target.health().succeeded(now);
    } else if (setback.isOutage()) {
      gate.failed(ticket, now);
      target.health().failed(now);
    } else if (setback.kind() == FailureKind.RATE_LIMIT) {
      gate.rateLimited(ticket, setback.hint(), now);
    } else {
      gate.withdraw(ticket, now);
    }
  }

  private static @Nullable Allowance allowance(RateLimits.@Nullable Bucket bucket) {
    return bucket == null || bucket.limit() <= 0 || bucket.remaining() < 0
        ? null
        : new Allowance(bucket.limit(), bucket.remaining(), bucket.untilFull());
  }
}
