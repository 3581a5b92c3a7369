package dev.breakwater.policy;

import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The calls of one credential that wait for one target, first come first served, and their pace.
 */
final class Lane {
  /** A call that has failed this often goes to the back, or the oldest would bear every refusal. */
  private static final int FAILURES_THAT_KEEP_A_PLACE = 2;

  final Pacer pacer = new Pacer();
  final NavigableSet<Ticket> waiting = new TreeSet<>(Lane::compare);
  long arrivals;
  private double waitingTokens;

  static int compare(Ticket a, Ticket b) {
    int byTime = Long.compare(place(a), place(b));
    return byTime != 0 ? byTime : Long.compare(a.queueNumber, b.queueNumber);
  }

  void add(Ticket ticket) {
    waiting.add(ticket);
    waitingTokens += ticket.cost;
  }

  void remove(Ticket ticket) {
    waiting.remove(ticket);
    waitingTokens = waiting.isEmpty() ? 0 : waitingTokens - ticket.cost;
  }

  /** A retry keeps its place, which is near the front; any other call joins at the back. */
  int callsAhead(Ticket ticket) {
    return keepsPlace(ticket) ? 0 : waiting.size();
  }

  long certainlyNotBefore(Ticket ticket, long now) {
    double tokensAhead = keepsPlace(ticket) ? 0 : waitingTokens;
    return pacer.certainlyNotBefore(ticket, callsAhead(ticket), tokensAhead, now);
  }

  /** The first of those that have failed least: the one least likely to be at fault itself. */
  Ticket bestProbe() {
    Ticket best = waiting.first();
    for (Ticket ticket : waiting) {
      if (best.failures == 0) {
        break;
      }
      best = ticket.failures < best.failures ? ticket : best;
    }
    return best;
  }

  private static boolean keepsPlace(Ticket ticket) {
    return ticket.failures > 0 && ticket.failures <= FAILURES_THAT_KEEP_A_PLACE;
  }

  private static long place(Ticket ticket) {
    return ticket.failures <= FAILURES_THAT_KEEP_A_PLACE ? ticket.arrivedAt : ticket.queuedAt;
  }
}
