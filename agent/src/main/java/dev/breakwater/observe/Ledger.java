package dev.breakwater.observe;

import dev.breakwater.call.Event;
import dev.breakwater.log.Log;
import dev.breakwater.policy.BreakerState;
import dev.breakwater.route.Target;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one listener to calls. It runs on their path, so it only counts, and leaves whatever takes
 * time to the {@link Monitor}.
 */
public final class Ledger implements Consumer<Event> {
  private static final int MOST_PENDING = 10_000;

  /** Past this many targets, a new one can wait for the monitor's next round. */
  private static final int FEW_TARGETS = 100;

  private final Runnable wakeMonitor;
  private final boolean hasJfr = Modules.isPresent("jdk.jfr");
  private final Map<Target, Meter> meters = new ConcurrentHashMap<>();
  private final Meter dropped = new Meter(0);
  private final Queue<Transition> pending = new ConcurrentLinkedQueue<>();
  private final AtomicInteger pendingCount = new AtomicInteger();
  private volatile long targetsEver;
  private volatile WeakReference<@Nullable ClassLoader> appLoader = new WeakReference<>(null);

  /** One target at one moment. The id is its own for as long as it is tracked. */
  public record Row(long id, Target target, BreakerState state, Counts counts) {}

  /** The rows come in order of interest: open breakers, then the busiest. */
  public record Reading(List<Row> rows, Counts total) {
    /** How many targets are shown one by one. */
    public static final int MOST_SHOWN = 200;

    public List<Row> shown() {
      return rows.subList(0, Math.min(rows.size(), MOST_SHOWN));
    }
  }

  public Ledger(Runnable wakeMonitor) {
    this.wakeMonitor = wakeMonitor;
  }

  @Override
  public void accept(Event event) {
    try {
      record(event);
    } catch (RuntimeException | LinkageError bug) {
      Log.fault(bug);
    }
  }

  private void record(Event event) {
    if (event instanceof Event.AttemptEnded attempt) {
      if (attempt.setback() != null) {
        noteAppLoader();
      }
      meterOf(attempt.target()).attemptEnded(attempt);
      if (hasJfr) {
        FlightEvents.attemptEnded(attempt);
      }
    } else if (event instanceof Event.CallEnded call) {
      meterOf(call.target()).callEnded(call);
    } else if (event instanceof Event.Retried retry) {
      meterOf(retry.target()).count(Counts.slotOf(Counts.RETRIES, RetryReason.of(retry.setback())));
    } else if (event instanceof Event.Withheld withheld) {
      meterOf(withheld.target()).count(Counts.slotOf(Counts.WITHHELD, withheld.action()));
    } else if (event instanceof Event.BreakerChanged changed) {
      breakerChanged(changed);
    } else if (event instanceof Event.TargetAdded added) {
      add(added.target());
    } else if (event instanceof Event.TargetDropped gone) {
      drop(gone.target());
    } else if (event instanceof Event.Fault fault) {
      Log.fault(fault.cause());
    }
  }

  /** Rises whenever the set of targets changes, and is 0 until the first guarded call. */
  public long targetsEver() {
    return targetsEver;
  }

  /** The context loader of the last call that was new or failed, while the app keeps it. */
  ClassLoader appLoader() {
    ClassLoader loader = appLoader.get();
    return loader == null ? ClassLoader.getSystemClassLoader() : loader;
  }

  public Reading read() {
    Map<Target, Meter> live;
    Counts total;
    // Together, so that a target that is being dropped counts once.
    synchronized (this) {
      live = Map.copyOf(meters);
      total = dropped.read();
    }
    List<Row> rows = new ArrayList<>(live.size());
    for (Map.Entry<Target, Meter> entry : live.entrySet()) {
      Row row = rowOf(entry.getKey(), entry.getValue());
      rows.add(row);
      total = total.plus(row.counts);
    }
    rows.sort(
        Comparator.comparing((Row row) -> row.state.letsCallsPass())
            .thenComparingLong(row -> -row.counts.calls() - row.counts.attempts())
            .thenComparingLong(Row::id));
    return new Reading(rows, total);
  }

  static Row rowOf(Target target, Meter meter) {
    return new Row(meter.id, target, target.gate().state(), meter.read());
  }

  /** A call may outlive its target's place in the table. */
  Meter meterOf(Target target) {
    return meters.getOrDefault(target, dropped);
  }

  @Nullable Transition nextTransition() {
    Transition next = pending.poll();
    if (next != null) {
      pendingCount.decrementAndGet();
    }
    return next;
  }

  private void breakerChanged(Event.BreakerChanged changed) {
    Meter meter = meterOf(changed.target());
    Meter.Failure failure = meter.lastFailure;
    Transition transition =
        new Transition(
            changed.target(),
            changed.change(),
            System.currentTimeMillis(),
            failure == null ? "" : failure.setback().summary());
    meter.lastChange = transition;
    if (transition.opens()) {
      meter.count(Counts.OPENINGS);
    }
    if (hasJfr) {
      FlightEvents.breakerChanged(transition);
    }
    if (pendingCount.get() < MOST_PENDING) {
      pendingCount.incrementAndGet();
      pending.add(transition);
    }
    wakeMonitor.run();
  }

  /** The latest wins: a webapp that has been redeployed calls the same targets as before. */
  private void noteAppLoader() {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    // A pool's thread has the system loader, even where the app's libraries are in another.
    if (context != null
        && !context.equals(Ledger.class.getClassLoader())
        && !context.equals(ClassLoader.getSystemClassLoader())
        && !appLoader.refersTo(context)) {
      appLoader = new WeakReference<>(context);
    }
  }

  private void add(Target target) {
    noteAppLoader();
    synchronized (this) {
      long id = targetsEver + 1;
      meters.put(target, new Meter(id));
      targetsEver = id;
    }
    if (meters.size() <= FEW_TARGETS) {
      wakeMonitor.run();
    }
  }

  private synchronized void drop(Target target) {
    Meter meter = meters.remove(target);
    if (meter != null) {
      dropped.absorb(meter.read());
    }
  }
}
