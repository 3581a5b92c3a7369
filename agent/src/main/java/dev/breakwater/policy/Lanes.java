package dev.breakwater.policy;

import dev.breakwater.config.Policies;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A target's lanes, one for each credential in recent use. */
final class Lanes {
  private static final int MOST_CREDENTIALS = 256;

  private final Map<Long, Lane> byCredential = new LinkedHashMap<>(2, 0.75f, true);
  private final List<Lane> busy = new ArrayList<>(1);
  private long queued;
  private int waiting;

  Lane of(long credential, Policies.Limit limit, long now) {
    Lane lane = byCredential.get(credential);
    if (lane == null) {
      evictOneIfFull();
      lane = new Lane();
      lane.pacer.configure(limit, now);
      byCredential.put(credential, lane);
    }
    return lane;
  }

  void configure(Policies.Limit limit, long now) {
    for (Lane lane : byCredential.values()) {
      lane.pacer.configure(limit, now);
    }
  }

  List<LaneView> views(long now) {
    List<LaneView> views = new ArrayList<>(byCredential.size());
    byCredential.forEach(
        (credential, lane) ->
            views.add(lane.pacer.view(credential, lane.arrivals, lane.waiting.size(), now)));
    return views;
  }

  /** The lanes in which calls wait. It changes as they come and go. */
  List<Lane> busy() {
    return busy;
  }

  int waiting() {
    return waiting;
  }

  List<Ticket> allWaiting() {
    List<Ticket> all = new ArrayList<>(waiting);
    for (Lane lane : busy) {
      all.addAll(lane.waiting);
    }
    return all;
  }

  void add(Lane lane, Ticket ticket) {
    if (lane.waiting.isEmpty()) {
      busy.add(lane);
    }
    ticket.queueNumber = ++queued;
    lane.add(ticket);
    waiting++;
  }

  void remove(Lane lane, Ticket ticket) {
    lane.remove(ticket);
    waiting--;
    if (lane.waiting.isEmpty()) {
      busy.remove(lane);
    }
  }

  private void evictOneIfFull() {
    if (byCredential.size() >= MOST_CREDENTIALS) {
      for (Iterator<Lane> oldest = byCredential.values().iterator(); oldest.hasNext(); ) {
        if (oldest.next().waiting.isEmpty()) {
          oldest.remove();
          return;
        }
      }
    }
  }
}
