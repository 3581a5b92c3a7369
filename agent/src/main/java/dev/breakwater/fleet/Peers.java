package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.SECOND;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The latest report of every other JVM, for as long as it can be believed. */
final class Peers {
  /** A JVM with something to say repeats it this often. */
  static final long REPEAT_NEWS = SECOND;

  static final long REPEAT_PRESENCE = 5 * SECOND;

  private static final int REPEATS_MISSED = 3;
  private static final int MOST_PEERS = 5_000;

  private final String self;
  private final Map<String, Report> reports = new HashMap<>();
  private final Map<String, Map<String, News>> bySubject = new HashMap<>();
  private long ignored;

  Peers(String self) {
    this.self = self;
  }

  void hear(List<Board.Entry> entries, long now) {
    for (Board.Entry entry : entries) {
      Report report = Report.read(entry, now);
      if (report == null) {
        ignored++;
      } else if (!report.sender().equals(self)
          && (reports.size() < MOST_PEERS || reports.containsKey(report.sender()))) {
        reports.put(report.sender(), report);
      }
    }
    reports.values().removeIf(report -> now - report.madeAt() > REPEATS_MISSED * REPEAT_PRESENCE);
    bySubject.clear();
    for (Report report : reports.values()) {
      if (now - report.madeAt() <= REPEATS_MISSED * REPEAT_NEWS) {
        report.news().forEach((subject, news) -> file(subject, report.sender(), news));
      }
    }
  }

  void forget() {
    reports.clear();
    bySubject.clear();
  }

  /** What each has said on this subject, by sender. */
  <N extends News> Map<String, N> on(String subject, Class<N> kind) {
    Map<String, N> said = new HashMap<>();
    bySubject
        .getOrDefault(subject, Map.of())
        .forEach((sender, news) -> said.put(sender, kind.cast(news)));
    return said;
  }

  Iterable<String> subjects() {
    return bySubject.keySet();
  }

  int count() {
    return reports.size();
  }

  /** Entries that were of another version, or could not be read. */
  long ignored() {
    return ignored;
  }

  private void file(String subject, String sender, News news) {
    bySubject.computeIfAbsent(subject, unused -> new HashMap<>()).put(sender, news);
  }
}
