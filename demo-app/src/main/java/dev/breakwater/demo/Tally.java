package dev.breakwater.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Sums up the lines that the shop assistant prints. */
final class Tally {
  private static final Pattern STEP = Pattern.compile("(\\w+)=(\\S+)");
  private static final List<String> NOT_DONE = List.of("FAILED", "SKIPPED");

  private final List<Map<String, String>> customers = new CopyOnWriteArrayList<>();

  void add(String line) {
    var steps = new LinkedHashMap<String, String>();
    STEP.matcher(line).results().forEach(step -> steps.put(step.group(1), step.group(2)));
    customers.add(steps);
  }

  int finished() {
    return customers.size();
  }

  long answered() {
    return customers.stream().filter(steps -> !NOT_DONE.contains(steps.get("answer"))).count();
  }

  /** For each step in order, a text such as {@code 3 FAILED, 27 small}. */
  Map<String, String> steps() {
    var summaries = new LinkedHashMap<String, String>();
    customers.get(0).keySet().forEach(step -> summaries.put(step, summary(step)));
    return summaries;
  }

  private String summary(String step) {
    return customers.stream()
        .collect(groupingBy(steps -> steps.getOrDefault(step, ""), TreeMap::new, counting()))
        .entrySet()
        .stream()
        .map(result -> result.getValue() + " " + result.getKey())
        .collect(joining(", "));
  }
}
