package dev.breakwater.it.storms.app;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.breakwater.it.puppet.Wire;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Makes the calls of a plan, and notes what becomes of each. */
public final class Player {
  /** How long after the last call is due the rest are interrupted, and so count as lost. */
  public static final int GRACE_SECONDS = 120;

  private static final int WORKERS = 200;

  public record Results(List<Done> calls) implements Serializable {}

  private final Plan plan;
  private final Caller caller;
  private final StormClock clock;
  private final Queue<Done> done = new ConcurrentLinkedQueue<>();

  private Player(Plan plan, Caller caller) {
    this.plan = plan;
    this.caller = caller;
    this.clock = new StormClock(plan.start());
  }

  /** Plays the plans that come from this loopback port, one by one, until it is closed. */
  public static void serve(String port, Function<Plan, Caller> callers) throws Exception {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port))) {
      var wire = new Wire(socket);
      for (Plan plan = wire.receive(Plan.class); plan != null; plan = wire.receive(Plan.class)) {
        wire.send(new Player(plan, callers.apply(plan)).play());
      }
    } finally {
      // An SDK's idle threads would keep the JVM alive.
      System.exit(0);
    }
  }

  private Results play() throws InterruptedException {
    ExecutorService threads =
        plan.style() == Plan.Style.WORKERS
            ? Executors.newFixedThreadPool(WORKERS)
            : VirtualThreads.executor().orElseGet(Executors::newCachedThreadPool);
    if (plan.style() == Plan.Style.ONE_AT_A_TIME) {
      threads.execute(this::callInTurn);
    } else {
      callWhenDue(threads);
    }
    threads.shutdown();
    if (!threads.awaitTermination(GRACE_SECONDS, SECONDS)) {
      threads.shutdownNow();
      threads.awaitTermination(5, SECONDS);
    }
    return new Results(List.copyOf(done));
  }

  private void callWhenDue(ExecutorService threads) {
    for (Ask ask : plan.asks()) {
      clock.sleepUntil(ask.due());
      double queued = clock.now();
      // The wait for a worker is the app's own; the wait for a new thread is the benchmark's.
      threads.execute(() -> call(ask, plan.style() == Plan.Style.WORKERS ? queued : clock.now()));
    }
  }

  private void callInTurn() {
    double behind = 0;
    for (Ask ask : plan.asks()) {
      if (Thread.currentThread().isInterrupted()) {
        return;
      }
      clock.sleepUntil(ask.due() + behind);
      call(ask, clock.now());
      behind = clock.now() - ask.due();
    }
  }

  private void call(Ask ask, double start) {
    var output = new AtomicReference<Double>();
    try {
      if (ask.kind() == Ask.Kind.LOCAL) {
        output.set(clock.now());
      } else {
        caller.call(ask, () -> output.compareAndSet(null, clock.now()));
      }
    } catch (Exception lost) {
      output.set(null);
      if (lost instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
    }
    double end = clock.now();
    Double first = output.get();
    done.add(new Done(ask, start, first == null ? end : first, end, first != null));
  }
}
