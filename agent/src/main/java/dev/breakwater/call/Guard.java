package dev.breakwater.call;

import dev.breakwater.config.Mode;
import dev.breakwater.config.Settings;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.policy.BreakerChange;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.route.Bench;
import dev.breakwater.route.CheckResults;
import dev.breakwater.route.Router;
import dev.breakwater.route.Target;
import dev.breakwater.route.Targets;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What all calls in a JVM share, and the way in for adapters. */
public final class Guard {
  private static final int HEAP_SHARE = 8;

  private final Scheduler scheduler;
  private final RandomGenerator dice;
  private final Consumer<Event> listener;
  private final Targets targets;
  private final CheckResults checks = new CheckResults();
  private final Repeats repeats = new Repeats();
  private final AtomicInteger blockedThreads = new AtomicInteger();
  private final BufferBudget buffers =
      new BufferBudget(Runtime.getRuntime().maxMemory() / HEAP_SHARE);
  private volatile Router router;

  public Guard(
      Settings settings, Scheduler scheduler, RandomGenerator dice, Consumer<Event> listener) {
    this.scheduler = scheduler;
    this.dice = dice;
    this.listener = listener;
    this.targets = new Targets(settings, scheduler, new TargetEvents(this));
    this.router = new Router(settings, targets, checks, dice);
  }

  /** Applies new settings. Calls under way keep their routes, and every breaker keeps its state. */
  public synchronized void configure(Settings settings) {
    targets.configure(settings);
    router = new Router(settings, targets, checks, dice);
  }

  /** The one question that calls to other hosts pay for. */
  public boolean guards(String host, int port) {
    Settings settings = router.settings();
    return settings.guards(host, port) && settings.mode() != Mode.OFF;
  }

  /**
   * Somewhere to capture a request body of this length (-1 if unknown), or null if it is too large
   * and the call is to pass untouched. Release it, unless it goes on to {@link #await} or {@link
   * #start}.
   */
  public @Nullable HeldBytes bufferFor(Url url, long length) {
    long limit = router.replayLimit(url);
    return length <= limit && buffers.hasRoomFor(length)
        ? new HeldBytes(buffers, limit, length)
        : null;
  }

  /** Runs a call on this thread. An interrupt cancels it. */
  public <R> Answer<R> await(Request request, HeldBytes body, Transport<R> transport)
      throws InterruptedException {
    BlockingDriver driver = new BlockingDriver();
    Call<R> call = prepare(request, body, transport, driver);
    return call == null ? new Answer.Unguarded<>() : driver.run(call, scheduler);
  }

  /**
   * Runs a call without ever blocking a thread.
   *
   * @param onAnswer is called once: before this returns, on a thread of the client's, or on a
   *     worker
   * @return cancels the call, unless it has been answered
   */
  public <R> Runnable start(
      Request request, HeldBytes body, Transport<R> transport, Consumer<Answer<R>> onAnswer) {
    AsyncDriver<R> driver = new AsyncDriver<>(scheduler, onAnswer);
    Call<R> call = prepare(request, body, transport, driver);
    if (call == null) {
      onAnswer.accept(new Answer.Unguarded<>());
      return () -> {};
    }
    driver.run(call);
    return call::cancel;
  }

  public Settings settings() {
    return router.settings();
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public Targets targets() {
    return targets;
  }

  public Bench bench() {
    return router.bench();
  }

  public CheckResults checks() {
    return checks;
  }

  /** The bytes of requests and answers that are being held. */
  public long bufferedBytes() {
    return buffers.used();
  }

  Router router() {
    return router;
  }

  RandomGenerator dice() {
    return dice;
  }

  Repeats repeats() {
    return repeats;
  }

  BufferBudget buffers() {
    return buffers;
  }

  AtomicInteger blockedThreads() {
    return blockedThreads;
  }

  /** A listener's bug must not stop a call half-way, with a permit in hand. */
  void publish(Event event) {
    try {
      listener.accept(event);
    } catch (RuntimeException | LinkageError bug) {
      if (!(event instanceof Event.Fault)) {
        publish(new Event.Fault(bug));
      }
    }
  }

  private <R> @Nullable Call<R> prepare(
      Request request, HeldBytes body, Transport<R> transport, Driver driver) {
    try {
      Errand<R> errand = Errand.of(this, request, transport);
      if (request.body().length <= errand.plan().asked().policies().limit().maxReplayBody()) {
        return new Call<>(errand, body, driver);
      }
    } catch (RuntimeException | LinkageError bug) {
      publish(new Event.Fault(bug));
    }
    body.release();
    return null;
  }

  private record TargetEvents(Guard guard) implements Targets.Listener {
    @Override
    public void added(Target target) {
      guard.publish(new Event.TargetAdded(target));
    }

    @Override
    public void dropped(Target target) {
      guard.publish(new Event.TargetDropped(target));
    }

    @Override
    public void breakerChanged(Target target, BreakerChange change) {
      guard.publish(new Event.BreakerChanged(target, change));
    }
  }
}
