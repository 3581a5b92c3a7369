package dev.breakwater.observe;

import dev.breakwater.call.Event.Withheld.Action;
import dev.breakwater.call.Guard;
import dev.breakwater.call.Outcome;
import dev.breakwater.config.Route;
import dev.breakwater.config.Settings;
import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.route.Target;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the snapshots that JMX, the endpoints and the command line show. */
public final class Snapshots {
  private final Guard guard;
  private final Ledger ledger;
  private final Journal journal;
  private final Installation installation;

  Snapshots(Guard guard, Ledger ledger, Journal journal, Installation installation) {
    this.guard = guard;
    this.ledger = ledger;
    this.journal = journal;
    this.installation = installation;
  }

  public Ledger.Reading read() {
    return ledger.read();
  }

  public Status status() {
    return status(read());
  }

  public Status status(Ledger.Reading reading) {
    Settings settings = guard.settings();
    List<String> unprotected = new Fallbacks(settings, guard.checks(), reading).unprotected();
    return new Status(
        installation.version(),
        settings.mode().name().toLowerCase(Locale.ROOT),
        unprotected.isEmpty(),
        unprotected,
        settings.drills(),
        installation.clients(),
        traffic(reading.total()),
        reading.rows().stream().mapToInt(row -> row.target().waiting().get()).sum(),
        guard.bufferedBytes(),
        reading.shown().stream().map(this::of).toList(),
        reading.rows().size() - reading.shown().size(),
        journal.recent().stream().map(Transition::toStatus).toList(),
        settings.routes().stream().map(Route::toString).toList(),
        installation.fleet(),
        installation.settingsFile(),
        installation.settingsFaults(),
        settings.effective());
  }

  public Status.TargetStatus of(Target target) {
    return of(Ledger.rowOf(target, ledger.meterOf(target)));
  }

  private Status.TargetStatus of(Ledger.Row row) {
    Target target = row.target();
    Gate gate = target.gate();
    long now = guard.scheduler().now();
    Meter meter = ledger.meterOf(target);
    Meter.Failure failure = meter.lastFailure;
    Transition change = meter.lastChange;
    return new Status.TargetStatus(
        row.id(),
        target.name(),
        target.provider(),
        target.model(),
        target.origin(),
        target.isInference(),
        row.state().name(),
        guard.checks().statusOf(target, now).name(),
        gate.inFlight(),
        target.waiting().get(),
        gate.usualAnswerTime() / 1e9,
        traffic(row.counts()),
        failure == null ? null : failure.setback().summary(),
        failure == null ? null : Instant.ofEpochMilli(failure.epochMillis()).toString(),
        change == null ? null : change.toStatus(),
        row.state().letsCallsPass() ? null : wallTime(gate.nextProbeAt(), now));
  }

  private static @Nullable String wallTime(long instant, long now) {
    return instant == Scheduler.NEVER
        ? null
        : Instant.now().plusNanos(instant - now).truncatedTo(ChronoUnit.MILLIS).toString();
  }

  private static Status.Traffic traffic(Counts counts) {
    Map<String, Long> outcomes = new LinkedHashMap<>();
    for (Outcome outcome : Outcome.values()) {
      outcomes.put(outcome.label(), counts.calls(outcome));
    }
    long judged = counts.successes() + counts.failures();
    return new Status.Traffic(
        counts.calls(),
        counts.saved(),
        counts.failed(),
        outcomes,
        counts.attempts(),
        counts.successes(),
        counts.failures(),
        judged == 0 ? 1 : (double) counts.successes() / judged,
        counts.retries(),
        counts.openings(),
        new Status.WouldHave(
            counts.withheld(Action.RETRY),
            counts.withheld(Action.HOLD_OR_REFUSE),
            counts.withheld(Action.REROUTE)),
        counts.callTimes().sum() / Math.max(1, counts.calls()),
        counts.inputTokens(),
        counts.outputTokens(),
        counts.cost());
  }
}
