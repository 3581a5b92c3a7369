package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.NEVER;

import org.jspecify.annotations.Nullable;

/** A target's calls in flight, against its bulkhead and against the ramp that follows an outage. */
final class Capacity {
  private final Average slotTime = new Average(0.1);
  private int bulkhead;
  private int inFlight;
  private @Nullable Ramp ramp;

  /** 0 is no limit. */
  void setBulkhead(int mostInFlight) {
    bulkhead = mostInFlight;
  }

  void setRamp(@Nullable Ramp next) {
    ramp = next;
  }

  int inFlight() {
    return inFlight;
  }

  boolean hasRoom() {
    return !isBulkheadFull() && (ramp == null || ramp.hasRoom());
  }

  boolean isBulkheadFull() {
    return bulkhead > 0 && inFlight >= bulkhead;
  }

  /** About when the bulkhead will have room for a call that has this many before it. */
  long freeAt(int callsAhead, long now) {
    return isBulkheadFull() ? now + callsAhead / bulkhead * slotTime.get() : now;
  }

  void take(Ticket ticket) {
    inFlight++;
    if (ramp != null && !ticket.outOfTurn) {
      ticket.ramp = ramp;
      ramp.started();
    }
  }

  /** Frees the ticket's place. Returns false if it holds none, so that no exit counts twice. */
  boolean giveBack(Ticket ticket, long now) {
    if (ticket.state() != Ticket.State.GRANTED) {
      return false;
    }
    ticket.moveTo(Ticket.State.RETURNED);
    inFlight--;
    if (bulkhead > 0) {
      slotTime.add(now - ticket.startedAt);
    }
    if (ticket.ramp != null) {
      ticket.ramp.ended();
    }
    return true;
  }

  /** Applies what time alone changes, and returns when to do so next. */
  long advance(long now, long round, boolean callsWaiting) {
    long roundEnds = ramp == null ? NEVER : ramp.advance(now, round, callsWaiting);
    if (roundEnds == NEVER) {
      ramp = null;
    }
    return roundEnds;
  }
}
