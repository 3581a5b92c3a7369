package dev.breakwater.observe;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.config.LogLevel;
import dev.breakwater.log.Log;
import dev.breakwater.route.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Logs each breaker's changes of state, short of a flood, and keeps the recent ones. */
final class Journal {
  private static final int MOST_RECENT = 50;

  /** Probes go on every few seconds for as long as an outage lasts. */
  private static final int PROBE_LINES_PER_OUTAGE = 10;

  private static final int LINES_PER_PERIOD = 60;
  private static final long PERIOD = 30 * SECOND;

  private final Ledger ledger;
  private final Deque<Transition> recent = new ArrayDeque<>();
  private final Map<Target, Integer> probeLines = new WeakHashMap<>();
  private long periodEnds;
  private int lines;

  Journal(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Takes in the changes since the last time, and returns them. */
  synchronized List<Transition> catchUp(long now) {
    if (now >= periodEnds && lines > 0) {
      if (lines > LINES_PER_PERIOD) {
        Log.warn((lines - LINES_PER_PERIOD) + " more changes of state were too many to log");
      }
      lines = 0;
    }
    List<Transition> news = new ArrayList<>();
    for (Transition next = ledger.nextTransition(); next != null; next = ledger.nextTransition()) {
      news.add(next);
      remember(next);
      log(next, now);
    }
    return news;
  }

  /**
   * The newest first. A probe is kept only until its target's next change, so causes stay in sight.
   */
  synchronized List<Transition> recent() {
    return List.copyOf(recent);
  }

  private void remember(Transition transition) {
    recent.removeIf(earlier -> earlier.isProbing() && earlier.target().equals(transition.target()));
    recent.addFirst(transition);
    if (recent.size() > MOST_RECENT) {
      recent.removeLast();
    }
  }

  private void log(Transition transition, long now) {
    int probes = 0;
    if (transition.isProbing()) {
      probes = probeLines.merge(transition.target(), 1, Integer::sum);
    } else {
      probeLines.remove(transition.target());
    }
    String line = transition.describe();
    if (probes > PROBE_LINES_PER_OUTAGE || !hasRoom(now)) {
      Log.debug(line);
    } else if (probes == PROBE_LINES_PER_OUTAGE) {
      Log.info(line + "; further probes are logged at debug level");
    } else {
      Log.write(transition.opens() ? LogLevel.WARN : LogLevel.INFO, line);
    }
  }

  private boolean hasRoom(long now) {
    if (lines++ == 0) {
      periodEnds = now + PERIOD;
    }
    return lines <= LINES_PER_PERIOD;
  }
}
