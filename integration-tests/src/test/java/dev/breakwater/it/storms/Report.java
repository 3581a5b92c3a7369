package dev.breakwater.it.storms;

import static dev.breakwater.it.storms.Contender.AGENT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The figures as Markdown. Every figure is the worst of the seeds. */
record Report(Choice choice, Scores scores) {
  private static final double TOO_LATE_SECONDS = 0.05;

  String table(List<Storm> storms) {
    var head = new ArrayList<>(List.of("Storm", "Measure"));
    choice.contenders().forEach(contender -> head.add(contender.title));
    head.addAll(List.of("Target", "Result"));
    var table = new StringBuilder(row(head)).append(row(Collections.nCopies(head.size(), "---")));
    for (Storm storm : storms) {
      for (Measure measure : storm.measures) {
        var cells = new ArrayList<>(List.of(storm.name, measure.label()));
        choice.contenders().forEach(contender -> cells.add(figure(storm, contender, measure)));
        cells.add(measure.target() == null ? "" : measure.describeTarget());
        cells.add(!isJudged(measure) ? "" : isMet(storm, measure) ? "met" : "**missed**");
        table.append(row(cells));
      }
    }
    return table.toString();
  }

  /** The conditions of the run, and every target that the agent missed. */
  String summary() {
    int targets = 0;
    var misses = new ArrayList<String>();
    for (Storm storm : choice.storms()) {
      for (Measure measure : storm.measures.stream().filter(this::isJudged).toList()) {
        targets++;
        if (!isMet(storm, measure)) {
          misses.add(
              "- Missed in %s, %s: %s against a target of %s\n"
                  .formatted(
                      storm.name,
                      measure.label(),
                      figure(storm, AGENT, measure),
                      measure.describeTarget()));
        }
      }
    }
    String conditions =
        "Measured on %s. Worst of seeds %s, up to %d runs at once; p99 delay in starting a call: %s.\n"
            .formatted(
                Machine.describe(),
                choice.seeds(),
                choice.parallel(),
                Measure.Unit.SECONDS.format(scores.lateness()));
    if (scores.lateness() > TOO_LATE_SECONDS) {
      conditions += "**The machine did not keep up, so these figures are not to be trusted.**\n";
    }
    if (targets == 0) {
      return conditions;
    }
    return "%s\nBreakwater met %d of %d targets.\n\n%s"
        .formatted(conditions, targets - misses.size(), targets, String.join("", misses));
  }

  private boolean isJudged(Measure measure) {
    return measure.target() != null && choice.contenders().contains(AGENT);
  }

  private boolean isMet(Storm storm, Measure measure) {
    return measure.isMetBy(scores.worst(storm, AGENT, measure));
  }

  private String figure(Storm storm, Contender contender, Measure measure) {
    return measure.unit().format(scores.worst(storm, contender, measure));
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
