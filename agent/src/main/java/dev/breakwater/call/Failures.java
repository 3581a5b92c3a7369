package dev.breakwater.call;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Of a call's failed and refused turns, keeps the one that the app would see if it ended now. */
final class Failures<R> {
  private final Errand<R> errand;
  private final Itinerary itinerary;

  private @Nullable Turn<R> best;
  private @Nullable Turn<R> firstRefused;

  Failures(Errand<R> errand, Itinerary itinerary) {
    this.errand = errand;
    this.itinerary = itinerary;
  }

  @Nullable Turn<R> best() {
    return best;
  }

  void refused(Turn<R> turn) {
    if (firstRefused == null) {
      firstRefused = turn;
    }
  }

  /** A decisive failure is for the app to see, whatever came before it. */
  void failed(Turn<R> turn, boolean decisive) {
    Turn<R> earlier = best;
    if (earlier == null) {
      best = turn;
    } else if (decisive || (turn.option.outranks(earlier.option) && !saysLess(turn, earlier))) {
      best = turn;
      earlier.letGo(null);
    } else {
      turn.letGo(null);
    }
  }

  Endings.Ending<R> ending(Endings<R> endings, int attempts, long now) {
    if (best != null) {
      boolean routesFault = itinerary.isRoutesFault(best.option.leg, best.setback());
      // An open breaker tells the app more than a 401 for a key that is not its own.
      if (!routesFault || firstRefused == null) {
        boolean appsOwn = !routesFault && !Itinerary.movesOn(best.setback());
        return endings.failure(best.attempt(), best.option.tally, attempts, appsOwn, now);
      }
    }
    Turn<R> refused = requireNonNull(firstRefused);
    return endings.refusal(refused.target, refused.ticket, attempts, now);
  }

  void letGo(@Nullable Answer<R> answer) {
    if (best != null) {
      best.letGo(answer);
    }
  }

  /**
   * A response says more than a broken connection. But it must not hide the app's own timeout, or
   * that a request which must happen once may have happened.
   */
  private boolean saysLess(Turn<R> later, Turn<R> earlier) {
    return later.attempt().response() == null
        && earlier.attempt().response() != null
        && errand.mayResend(later.setback())
        && later.target == earlier.target;
  }
}
