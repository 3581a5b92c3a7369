package dev.breakwater.it.storms;

import dev.breakwater.it.storms.app.Plan.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The runs that have been played. */
final class Scores {
  private record Key(Storm storm, Contender contender) {}

  private final Map<Key, List<Trace>> traces = new HashMap<>();

  synchronized void add(Storm storm, Contender contender, Trace trace) {
    traces.computeIfAbsent(new Key(storm, contender), unused -> new ArrayList<>()).add(trace);
  }

  synchronized double worst(Storm storm, Contender contender, Measure measure) {
    return measure.worst(traces.get(new Key(storm, contender)));
  }

  /** The p99 of how late calls began, which shows whether the machine kept up. */
  synchronized double lateness() {
    var calls =
        traces.entrySet().stream()
            .filter(entry -> entry.getKey().storm().style == Style.OPEN)
            .flatMap(entry -> entry.getValue().stream())
            .flatMap(Trace::calls);
    return Measures.percentile(calls, call -> call.start() - call.ask().due(), 0.99);
  }
}
