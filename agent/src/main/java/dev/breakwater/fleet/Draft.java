package dev.breakwater.fleet;

import dev.breakwater.observe.FleetStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one round over the targets yields: the next report, and the shares to show. */
final class Draft {
  private final Map<String, News> news = new HashMap<>();
  private final List<String> countsWanted = new ArrayList<>();
  private final List<FleetStatus.Share> shares = new ArrayList<>();

  /** Past the bound, a subject is this JVM's own affair. */
  void add(String subject, @Nullable News item) {
    if (item != null && news.size() < Report.MOST_SUBJECTS) {
      news.put(subject, item);
    }
  }

  /** The others need this limit's count of attempts to be exact. */
  void wantCount(String subject) {
    countsWanted.add(subject);
  }

  void show(FleetStatus.Share share) {
    if (shares.size() < Report.MOST_SUBJECTS) {
      shares.add(share);
    }
  }

  List<FleetStatus.Share> shares() {
    return List.copyOf(shares);
  }

  Report report(String sender, long now) {
    return new Report(sender, now, news);
  }

  /** Whether it is time to post this in place of the last report. */
  boolean replaces(Report posted, long now) {
    long interval = news.isEmpty() ? Peers.REPEAT_PRESENCE : Peers.REPEAT_NEWS;
    return now - posted.madeAt() >= interval
        || !news.keySet().containsAll(posted.news().keySet())
        || news.entrySet().stream()
            .anyMatch(item -> item.getValue().supersedes(posted.news().get(item.getKey())))
        || countsWanted.stream()
            .anyMatch(
                subject ->
                    news.get(subject) instanceof News.Limit latest
                        && posted.news().get(subject) instanceof News.Limit old
                        && latest.passed() != old.passed());
  }
}
