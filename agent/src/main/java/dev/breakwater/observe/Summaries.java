package dev.breakwater.observe;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.call.Event.Withheld.Action;
import dev.breakwater.call.Outcome;
import dev.breakwater.config.LogLevel;
import dev.breakwater.log.Log;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Logs what the agent did about failures: soon after the first, and then twice a minute at most.
 */
final class Summaries {
  private static final long QUIET_TIME = 30 * SECOND;
  private static final int MOST_LINES = 5;
  private static final List<Outcome> NOT_THE_AGENTS_DOING =
      List.of(Outcome.OK, Outcome.FAILED, Outcome.CANCELLED);

  private final Ledger ledger;
  private Map<Long, Counts> reported = Map.of();
  private long nextAt;

  private record Line(LogLevel level, long calls, String text) {}

  Summaries(Ledger ledger) {
    this.ledger = ledger;
  }

  synchronized void reportIfDue(long now, List<String> drills) {
    if (now >= nextAt) {
      nextAt = now + (report(drills) ? QUIET_TIME : SECOND);
    }
  }

  /** Returns whether there was anything to say. */
  synchronized boolean report(List<String> drills) {
    List<Line> lines = new ArrayList<>();
    Map<Long, Counts> counted = new HashMap<>();
    for (Ledger.Row row : ledger.read().rows()) {
      counted.put(row.id(), row.counts());
      Counts news = row.counts().minus(reported.getOrDefault(row.id(), Counts.NONE));
      List<String> deeds = deeds(news);
      if (!deeds.isEmpty()) {
        LogLevel level = news.failed() > news.calls(Outcome.FAILED) ? LogLevel.WARN : LogLevel.INFO;
        String text =
            row.target().printableName()
                + ": "
                + traffic(row, news)
                + "; "
                + String.join(", ", deeds);
        lines.add(new Line(level, news.calls(), text));
      }
    }
    reported = counted;
    lines.sort(Comparator.comparing(Line::level).thenComparingLong(Line::calls).reversed());
    String drill = drills.isEmpty() ? "" : " [DRILL: " + String.join(", ", drills) + "]";
    lines.stream().limit(MOST_LINES).forEach(line -> Log.write(line.level, line.text + drill));
    if (lines.size() > MOST_LINES) {
      Log.info("and likewise on " + (lines.size() - MOST_LINES) + " more targets");
    }
    return !lines.isEmpty();
  }

  private String traffic(Ledger.Row row, Counts news) {
    Meter.Failure last = ledger.meterOf(row.target()).lastFailure;
    return "calls "
        + news.calls()
        + ", failed attempts "
        + news.failures()
        + (last == null || news.failures() == 0 ? "" : " (last " + last.setback().summary() + ")");
  }

  private static List<String> deeds(Counts news) {
    List<String> deeds = new ArrayList<>();
    add(deeds, "retries", news.retries());
    for (Outcome outcome : Outcome.values()) {
      if (!NOT_THE_AGENTS_DOING.contains(outcome)) {
        add(deeds, outcome.label(), news.calls(outcome));
      }
    }
    add(deeds, "would have retried", news.withheld(Action.RETRY));
    add(deeds, "would have held or refused", news.withheld(Action.HOLD_OR_REFUSE));
    add(deeds, "would have rerouted", news.withheld(Action.REROUTE));
    return deeds;
  }

  private static void add(List<String> deeds, String what, long count) {
    if (count > 0) {
      deeds.add(what + " " + count);
    }
  }
}
