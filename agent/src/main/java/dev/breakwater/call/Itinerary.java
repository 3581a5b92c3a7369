package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static dev.breakwater.policy.Scheduler.NEVER;

import dev.breakwater.dialect.Credentials;
import dev.breakwater.dialect.FailureKind;
import dev.breakwater.dialect.Rewrite;
import dev.breakwater.http.Request;
import dev.breakwater.route.Leg;
import dev.breakwater.route.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The legs that are still open to one call, and what a failure on one means for the others. */
final class Itinerary {
  private static final long LATE_TIMER = 250 * MILLISECOND;

  /** A leg, and this call's history on it. */
  static final class Option {
    final Leg leg;
    final Tally tally;
    private final int rank;
    private long notBefore;
    private int limited;

    private Option(Leg leg, Tally tally, int rank) {
      this.leg = leg;
      this.tally = tally;
      this.rank = rank;
    }

    long readyAt() {
      return Math.max(notBefore, tally.notBefore);
    }

    void close() {
      notBefore = NEVER;
    }

    /** Whose failure the app should see: the target that it asked for, then the earliest listed. */
    boolean outranks(Option other) {
      return tally == other.tally
          ? leg.apiKey() == null || other.leg.apiKey() != null
          : leg.asked() || (!other.leg.asked() && rank < other.rank);
    }

    private int setbacks() {
      return tally.outages() + limited;
    }
  }

  private final Errand<?> errand;
  private final List<Option> options = new ArrayList<>(1);

  Itinerary(Errand<?> errand) {
    this.errand = errand;
    if (errand.observing()) {
      add(original());
    } else {
      for (Leg leg : errand.plan().legs()) {
        add(leg);
      }
    }
  }

  /** Whether another target or key might do better. */
  static boolean movesOn(Setback setback) {
    return setback.kind() != FailureKind.REQUEST && setback.kind() != FailureKind.ACCESS;
  }

  /** Whether the fault lies with the settings: a rejected key, a missing model, an unusable URL. */
  boolean isRoutesFault(Leg leg, Setback setback) {
    if (setback.kind() == FailureKind.ACCESS) {
      return leg.apiKey() != null || !errand.staysWithProvider(leg);
    }
    return setback.equals(Setback.APP_FAULT)
        ? !leg.isOriginal()
        : setback.status() == 404 && !leg.asked();
  }

  /** The options worth trying, least troubled first. Reserves count once nothing else is left. */
  List<Option> open(long now) {
    if (options.size() == 1) {
      return options.get(0).readyAt() == NEVER ? List.of() : options;
    }
    List<Option> open = new ArrayList<>(options.size());
    for (Option option : options) {
      // A retry that was planned in time may have been overtaken by a slow attempt elsewhere.
      boolean overdue =
          option.tally.attempts() > 0
              && now - option.readyAt() > LATE_TIMER
              && now > errand.giveUpAt(option.leg.target());
      if (option.readyAt() != NEVER && !overdue) {
        open.add(option);
      }
    }
    if (open.stream().anyMatch(option -> !option.leg.reserve())) {
      open.removeIf(option -> option.leg.reserve());
    }
    open.sort((a, b) -> Integer.compare(a.setbacks(), b.setbacks()));
    return open;
  }

  /** The request for this option. If there can be none, the option is closed. */
  @Nullable Request requestFor(Option option) {
    Leg leg = option.leg;
    if (leg.isOriginal()) {
      return errand.request();
    }
    Plan plan = errand.plan();
    Request rewritten =
        Rewrite.to(
            errand.request(),
            errand.intent(),
            plan.provider(),
            leg.provider(),
            leg.target().model(),
            leg.apiKey());
    if (rewritten == null) {
      option.close();
      // A route that cannot apply to this request must not cost it the way that it came by.
      if (options.stream().noneMatch(other -> other.leg.isOriginal())) {
        add(original());
      }
    }
    return rewritten;
  }

  void succeeded(Option option) {
    if (option.leg.reserve()) {
      errand.router().bench().remove(option.leg);
    }
  }

  /** Returns true where the failure is for the app to see, whatever came before it. */
  boolean failed(Option option, Setback setback, long now) {
    Leg leg = option.leg;
    option.notBefore = option.tally.failed(setback, now);
    if (setback.kind() == FailureKind.RATE_LIMIT) {
      option.limited++;
    }
    if (setback.retryable()) {
      return false;
    }
    boolean routesFault = isRoutesFault(leg, setback);
    boolean ourKeyRejected = routesFault && setback.kind() == FailureKind.ACCESS;
    if (options.size() > 1 && ourKeyRejected) {
      errand.router().bench().add(leg, setback.status() != 403, now);
    } else if (options.size() > 1 && setback.kind() == FailureKind.QUOTA) {
      errand.router().bench().addSpent(leg, now);
    }
    if (routesFault || movesOn(setback)) {
      return false;
    }
    if (leg.asked() || setback.status() == 0 || setback.kind() == FailureKind.ACCESS) {
      return true;
    }
    // Probably the request's fault, but a substitute may refuse what the target asked for would
    // take.
    for (Option other : options) {
      if (!other.leg.asked()) {
        other.close();
      }
    }
    return false;
  }

  private Leg original() {
    Plan plan = errand.plan();
    long credential = Credentials.fingerprint(errand.request());
    return new Leg(plan.asked(), plan.provider(), null, credential, true, false);
  }

  private void add(Leg leg) {
    Option last = options.isEmpty() ? null : options.get(options.size() - 1);
    boolean sameTarget = last != null && last.leg.target() == leg.target();
    Tally tally = last != null && sameTarget ? last.tally : new Tally(errand, leg.target());
    options.add(new Option(leg, tally, options.size()));
  }
}
