package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.LONG_AGO;
import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.SECOND;
import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Policies;
import org.jspecify.annotations.Nullable;

/**
 * One pace for all callers that share a target and a credential. A call goes when the provider's
 * wait hint, the configured limits, the limits that headers report and the learned pace all allow.
 */
final class Pacer {
  private static final long LONGEST_PAUSE = 60 * SECOND;
  private static final long PAUSE_WITHOUT_HINT = 500 * MILLISECOND;
  private static final long WARY_FOR = 60 * SECOND;
  private static final double SMALLEST_BURST = 1.05;

  private final TokenBucket configuredRequests = new TokenBucket();
  private final TokenBucket configuredTokens = new TokenBucket();
  private final Portion requestsPortion = new Portion(configuredRequests, SMALLEST_BURST);
  private final Portion tokensPortion = new Portion(configuredTokens, 0);
  private final ReportedLimit reportedRequests = new ReportedLimit();
  private final ReportedLimit reportedTokens = new ReportedLimit();
  private final PaceLearner learner = new PaceLearner();
  private final TokenEstimator estimator = new TokenEstimator();
  private boolean paused;
  private long pauseEnds;
  private long hintEnds;
  private long waryUntil;
  private long lastSentAt;
  private Allotment allotment = Allotment.NONE;
  private long sent;
  private long refused;
  private long pausedAt = LONG_AGO;
  private long passedAt = LONG_AGO;

  void configure(Policies.Limit limit, long now) {
    // Providers enforce a minute's limit over shorter windows, so bursts are kept to a sliver of
    // it.
    double requests = limit.requestsPerMinute() / 60;
    configuredRequests.resize(requests, Math.max(SMALLEST_BURST, requests / 10), now);
    configuredTokens.resize(limit.tokensPerMinute() / 60, limit.tokensPerMinute() / 10, now);
  }

  void allot(Allotment given, long now) {
    allotment = given;
    requestsPortion.setShare(given.share(), now);
    tokensPortion.setShare(given.share(), now);
    reportedRequests.setShare(given.share(), now);
    reportedTokens.setShare(given.share(), now);
    learner.follow(given, now);
  }

  LaneView view(long credential, long arrivals, int waiting, long now) {
    boolean scarce =
        isConfigured() || reportedRequests.isScarce(now) || reportedTokens.isScarce(now);
    return new LaneView(
        credential, scarce, arrivals, waiting, sent, refused, pausedAt, pauseEnds, passedAt);
  }

  double cost(Ticket ticket) {
    return estimator.cost(ticket);
  }

  long readyAt(Ticket ticket, long now) {
    if (paused) {
      if (now < pauseEnds) {
        return pauseEnds;
      }
      paused = false;
      learner.resume(hintEnds > pauseEnds, now);
    }
    long own = Math.max(learner.readyAt(now), knownReadyAt(ticket, 0, 0, now));
    return now < allotment.lapsesAt() ? Math.max(own, allottedAt(ticket, now)) : own;
  }

  /** The earliest that hints and known limits let this call go, behind the calls ahead of it. */
  long certainlyNotBefore(Ticket ticket, int callsAhead, double tokensAhead, long now) {
    long hinted = paused && now < pauseEnds ? hintEnds : 0;
    return Math.max(hinted, knownReadyAt(ticket, callsAhead, tokensAhead, now));
  }

  /** As above by the learned pace and by others' hints, which are only guesses. */
  long probablyNotBefore(int callsAhead, long now) {
    long hinted = isPausedByOthers(now) ? allotment.pausedUntil() : 0;
    return Math.max(hinted, learner.expectedAt(callsAhead));
  }

  /** Whether a call that cannot wait for its turn is refused for the sake of a setting. */
  boolean isEnforced(long now) {
    return isConfigured() && !isPausedByOthers(now);
  }

  void idle(long now) {
    if (!paused) {
      learner.idle(now);
    }
  }

  void sent(Ticket ticket, long now) {
    configuredRequests.take(1, now);
    requestsPortion.take(1, now);
    takeTokens(ticket.cost, now);
    sent++;
    ticket.requestsMark = reportedRequests.take(1, now);
    ticket.tokensNeeded = need(ticket, now);
    ticket.tokensMark = reportedTokens.take(ticket.tokensNeeded, now);
    lastSentAt = now;
    if (!ticket.outOfTurn) {
      ticket.sendNumber = learner.sent(now);
    }
  }

  void report(Ticket ticket, boolean good, long now) {
    if (good) {
      passedAt = Math.max(passedAt, ticket.startedAt);
    }
    if (!good && ticket.requestsLeft == null && ticket.tokensLeft == null) {
      reportedRequests.refund(1, now);
      reportedTokens.refund(ticket.tokensNeeded, now);
    }
    report(reportedRequests, ticket.requestsLeft, ticket.requestsMark, ticket, good, now);
    report(reportedTokens, ticket.tokensLeft, ticket.tokensMark, ticket, good, now);
  }

  void rateLimited(Ticket ticket, long hint, long now) {
    waryUntil = now + WARY_FOR;
    refused++;
    if (ticket.outOfTurn && !isPausedByOthers(now)) {
      return;
    }
    boolean explained =
        ticket.outOfTurn
            || (ticket.requestsLeft != null && ticket.requestsLeft.remaining() == 0)
            || (ticket.tokensLeft != null && ticket.tokensLeft.remaining() < need(ticket, now));
    boolean pause =
        explained
            ? hint >= 0
            : learner.refused(ticket.sendNumber, hint >= 0, now - ticket.startedAt, now);
    if (pause) {
      long length = hint >= 0 ? hint : PAUSE_WITHOUT_HINT;
      hintEnds = Math.max(paused ? hintEnds : 0, after(now, length));
      pauseEnds = Math.max(pauseEnds, now + Math.min(length, LONGEST_PAUSE));
      paused = true;
      pausedAt = Math.max(pausedAt, ticket.startedAt);
    }
  }

  /** Replaces the estimate by what the call really used. */
  void settle(Ticket ticket, long inputTokens, long outputTokens, long now) {
    estimator.learn(ticket, inputTokens, outputTokens);
    takeTokens(inputTokens + outputTokens - ticket.cost, now);
  }

  void refund(Ticket ticket, long now) {
    takeTokens(-ticket.cost, now);
  }

  private void takeTokens(double tokens, long now) {
    configuredTokens.take(tokens, now);
    tokensPortion.take(tokens, now);
  }

  private boolean isConfigured() {
    return configuredRequests.isLimited() || configuredTokens.isLimited();
  }

  private boolean isPausedByOthers(long now) {
    return now < Math.min(allotment.pausedUntil(), allotment.lapsesAt());
  }

  private long allottedAt(Ticket ticket, long now) {
    long configured = Math.max(requestsPortion.readyAt(1), tokensPortion.readyAt(ticket.cost));
    long reported =
        Math.max(reportedRequests.shareReadyAt(1), reportedTokens.shareReadyAt(need(ticket, now)));
    long ready = Math.max(allotment.pausedUntil(), Math.max(configured, reported));
    return Math.min(ready, allotment.lapsesAt());
  }

  private long knownReadyAt(Ticket ticket, int callsAhead, double tokensAhead, long now) {
    long configured =
        Math.max(
            configuredRequests.readyAt(callsAhead, 1),
            configuredTokens.readyAt(tokensAhead, ticket.cost));
    // Headers hold calls back no longer than a hint does, since the limit may have been raised.
    if (now - lastSentAt >= LONGEST_PAUSE) {
      return configured;
    }
    long reported =
        Math.max(
            reportedRequests.readyAt(callsAhead, 1),
            reportedTokens.readyAt(tokensAhead, need(ticket, now)));
    return Math.max(configured, reported);
  }

  /** After a 429, leaves room for a low estimate and for providers that charge the output limit. */
  private double need(Ticket ticket, long now) {
    return now < waryUntil ? ticket.cost * 1.2 + ticket.maxOutputTokens : ticket.cost;
  }

  private static void report(
      ReportedLimit limit,
      @Nullable Allowance allowance,
      double mark,
      Ticket ticket,
      boolean good,
      long now) {
    if (allowance != null) {
      limit.report(allowance, ticket.startedAt, mark, now);
    } else if (good) {
      limit.forget(now);
    }
  }
}
