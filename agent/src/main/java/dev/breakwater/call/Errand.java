package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;
import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Mode;
import dev.breakwater.dialect.Caller;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Request;
import dev.breakwater.route.Leg;
import dev.breakwater.route.Plan;
import dev.breakwater.route.Router;
import dev.breakwater.route.Target;

/**
 * What is known about a call when it arrives. A reload changes none of it.
 *
 * @param deadline when the app stops waiting, or never if it has not said
 */
record Errand<R>(
    Guard guard,
    Router router,
    Transport<R> transport,
    Request request,
    Intent intent,
    Plan plan,
    long arrivedAt,
    long deadline,
    boolean mayWait) {

  private static final long SMALLEST_MARGIN = 50 * MILLISECOND;

  static <R> Errand<R> of(Guard guard, Request request, Transport<R> transport) {
    long now = guard.scheduler().now();
    Router router = guard.router();
    Intent intent = Intent.of(request);
    long deadline =
        Math.min(due(now, transport.timeout()), due(now, Caller.timeoutOf(request.headers())));
    Plan plan = router.plan(request, intent, now);
    boolean mayWait = !guard.repeats().followsRefusal(request, now);
    return new Errand<>(guard, router, transport, request, intent, plan, now, deadline, mayWait);
  }

  boolean observing() {
    return router.settings().mode() == Mode.OBSERVE;
  }

  boolean staysWithProvider(Leg leg) {
    return leg.provider().name().equals(plan.provider().name());
  }

  /** The last moment to start an attempt on this target that has time to finish. */
  long giveUpAt(Target target) {
    long limit = mayWait ? after(arrivedAt, target.policies().retry().maxElapsed()) : arrivedAt;
    if (deadline == NEVER) {
      return limit;
    }
    long time = deadline - arrivedAt;
    long margin = Math.max(SMALLEST_MARGIN + time / 20, target.gate().usualAnswerTime() * 3 / 2);
    return Math.min(limit, deadline - Math.min(margin, time / 2));
  }

  /** The app's clock started before the agent saw the call, so near enough counts. */
  boolean isPastDeadline(long now) {
    return now >= nearDeadline();
  }

  void attemptEnded(Event.AttemptEnded ended) {
    guard.publish(ended);
    Setback setback = ended.setback();
    if (observing() && setback != null && ended.firstOutput() < 0) {
      if (plan.legs().size() > 1 && Itinerary.movesOn(setback)) {
        guard.publish(new Event.Withheld(ended.target(), Event.Withheld.Action.REROUTE));
      } else if (mayResend(setback)) {
        guard.publish(new Event.Withheld(ended.target(), Event.Withheld.Action.RETRY));
      }
    }
  }

  /** Whether it is safe and of any use to send the call to the same target again. */
  boolean mayResend(Setback setback) {
    return setback.retryable() && (intent.replayable() || setback.work() == Setback.Work.NONE);
  }

  /** When holding an answer any longer would set off the app's timeout. */
  long nearDeadline() {
    return deadline == NEVER ? NEVER : deadline - (deadline - arrivedAt) / 20;
  }

  private static long due(long now, long timeout) {
    return timeout > 0 ? after(now, timeout) : NEVER;
  }
}
