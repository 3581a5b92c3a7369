package dev.breakwater.it.storms;

import dev.breakwater.it.storms.app.StormClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Hands out runs, longest first, and keeps the heavy ones from coinciding. */
final class Timetable {
  /** The call rate that the runs of the moment may add up to, for each JVM. */
  private static final int RATE_A_LANE = 20;

  private record Entry(Run run, double seconds, double rate) {}

  private record Booking(double rate, double until) {}

  private final StormClock clock = new StormClock(Instant.now());
  private final List<Entry> waiting = new ArrayList<>();
  private final List<Booking> bookings = new ArrayList<>();
  private final int mostRate;

  Timetable(List<Run> runs, int lanes) {
    mostRate = lanes * RATE_A_LANE;
    for (Run run : runs) {
      double seconds = run.storm.seconds();
      waiting.add(new Entry(run, seconds, run.storm.load.asks(0).size() / seconds));
    }
    waiting.sort(Comparator.comparingDouble(Entry::seconds).reversed());
  }

  /** Waits until a run fits; null once none is left. */
  synchronized Run next() throws InterruptedException {
    while (!waiting.isEmpty()) {
      bookings.removeIf(booking -> booking.until() < clock.now());
      double room = mostRate - bookings.stream().mapToDouble(Booking::rate).sum();
      for (int i = 0; i < waiting.size(); i++) {
        if (bookings.isEmpty() || waiting.get(i).rate() <= room) {
          Entry entry = waiting.remove(i);
          bookings.add(new Booking(entry.rate(), clock.now() + entry.seconds()));
          return entry.run();
        }
      }
      wait(200);
    }
    return null;
  }
}
