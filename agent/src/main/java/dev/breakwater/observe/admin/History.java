package dev.breakwater.observe.admin;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.observe.Counts;
import dev.breakwater.observe.Ledger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The last few minutes of each shown target's traffic, for the page's charts. */
final class History {
  private static final int STEP_SECONDS = 2;
  private static final int STEPS = 90;
  private static final Step IDLE = new Step(0, 0);

  /** The attempts that ended in one step. */
  public record Step(long succeeded, long failed) {}

  /** By target id, the oldest step first. The last step of each is the same moment. */
  public record Charts(int stepSeconds, Map<Long, List<Step>> targets) {}

  private Map<Long, Counts> sampled;
  private volatile Map<Long, List<Step>> charts = Map.of();
  private long nextAt;

  History(Ledger.Reading start, long now) {
    sampled = countsOf(start);
    nextAt = now + STEP_SECONDS * SECOND;
  }

  Charts read() {
    return new Charts(STEP_SECONDS, charts);
  }

  void sampleIfDue(Supplier<Ledger.Reading> readings, long now) {
    if (now < nextAt) {
      return;
    }
    long missed = (now - nextAt) / (STEP_SECONDS * SECOND);
    nextAt += (missed + 1) * STEP_SECONDS * SECOND;
    Ledger.Reading reading = readings.get();
    Map<Long, List<Step>> next = new HashMap<>();
    for (Ledger.Row row : reading.shown()) {
      Counts news = row.counts().minus(sampled.getOrDefault(row.id(), Counts.NONE));
      List<Step> steps = new ArrayList<>(charts.getOrDefault(row.id(), List.of()));
      steps.addAll(Collections.nCopies((int) Math.min(missed, STEPS), IDLE));
      Step step = new Step(news.successes(), news.failures());
      steps.add(step.equals(IDLE) ? IDLE : step);
      next.put(
          row.id(), List.copyOf(steps.subList(Math.max(0, steps.size() - STEPS), steps.size())));
    }
    sampled = countsOf(reading);
    charts = next;
  }

  private static Map<Long, Counts> countsOf(Ledger.Reading reading) {
    Map<Long, Counts> counts = new HashMap<>();
    reading.rows().forEach(row -> counts.put(row.id(), row.counts()));
    return counts;
  }
}
