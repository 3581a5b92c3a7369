package dev.breakwater.observe.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.observe.Counts;
import dev.breakwater.observe.Ledger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Caps the label sets. The targets of most interest have their own, and the rest share one. Which
 * are which can change, so each label set is given only what was counted since the last scrape: no
 * counter ever falls, and nothing is counted twice.
 */
final class Series {
  /** No provider can have this name. */
  static final Name OTHER = new Name("(other)", "(other)");

  record Name(String provider, String model) {}

  /** One label set, and the targets behind it now. */
  record Entry(Name name, Counts counts, List<Ledger.Row> rows) {}

  private Map<Name, Counts> named = Map.of();
  private Map<Long, Counts> scraped = Map.of();
  private Counts givenToNamed = Counts.NONE;

  List<Entry> update(Ledger.Reading reading) {
    Map<Name, List<Ledger.Row>> groups = new LinkedHashMap<>();
    List<Ledger.Row> rest = new ArrayList<>();
    Map<Name, Counts> nowNamed = new HashMap<>();
    Map<Long, Counts> nowScraped = new HashMap<>();
    for (Ledger.Row row : reading.rows()) {
      nowScraped.put(row.id(), row.counts());
      Name name = nameOf(row);
      if (groups.size() < Ledger.Reading.MOST_SHOWN || groups.containsKey(name)) {
        Counts news = row.counts().minus(scraped.getOrDefault(row.id(), Counts.NONE));
        groups.computeIfAbsent(name, unused -> new ArrayList<>()).add(row);
        nowNamed.put(
            name, nowNamed.getOrDefault(name, named.getOrDefault(name, Counts.NONE)).plus(news));
        givenToNamed = givenToNamed.plus(news);
      } else {
        rest.add(row);
      }
    }
    named = nowNamed;
    scraped = nowScraped;
    List<Entry> entries = new ArrayList<>();
    groups.forEach(
        (name, rows) -> entries.add(new Entry(name, named.getOrDefault(name, Counts.NONE), rows)));
    Counts other = reading.total().minus(givenToNamed);
    if (!rest.isEmpty() || other.calls() + other.attempts() > 0) {
      entries.add(new Entry(OTHER, other, rest));
    }
    return entries;
  }

  /** Names that differ only in half a surrogate pair would be written alike. */
  private static Name nameOf(Ledger.Row row) {
    return new Name(
        row.target().provider(), new String(row.target().model().getBytes(UTF_8), UTF_8));
  }
}
