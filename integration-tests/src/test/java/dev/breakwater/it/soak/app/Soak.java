package dev.breakwater.it.soak.app;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.breakwater.it.cost.app.Samples;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Plays random calls through every client, in rounds, while the settings keep changing. It prints
 * {@code name=value} lines for the test to judge, and each wrong ending on stderr.
 */
public final class Soak {
  public static final int ROUNDS = 10;
  public static final int CALLERS = 48;

  private static final Path SETTINGS = Path.of("breakwater.properties");
  private static final long STUCK_AFTER = SECONDS.toNanos(45);
  private static final int MOST_COMPLAINTS = 20;
  private static final int SMALLEST_REPLAY_LIMIT = 100_000;
  private static final String OBSERVE = "mode=observe";

  /** What a reload adds to the settings. */
  private static final List<String> VARIANTS =
      List.of(
          "",
          "stream.mode=buffered",
          "limit.max-concurrent=2\nlimit.max-waiting=3",
          "limit.max-replay-body=100KiB\nbreaker.failure-threshold=2",
          "breaker.hold=0s\nlimit.max-blocked-threads=2",
          OBSERVE);

  private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(4);
  private final ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
  private final List<Customer> customers = new ArrayList<>();
  private final Insides insides = new Insides();
  private final String baseSettings = Files.readString(SETTINGS);
  private final Map<String, Long> endings = new ConcurrentSkipListMap<>();
  private final Map<String, Long> underWay = new ConcurrentHashMap<>();
  private final AtomicInteger complaints = new AtomicInteger();
  private final AtomicLong reloads = new AtomicLong();
  private final long seed;
  private volatile long observingUntil = Long.MIN_VALUE;

  private Soak(long seed, List<String> clients) throws Exception {
    this.seed = seed;
    for (String client : clients) {
      customers.add(new Customer(client, timers));
    }
  }

  /** Takes the seed, the number of calls, then each client as {@link Customer} wants it. */
  public static void main(String[] args) throws Exception {
    var soak = new Soak(Long.parseLong(args[0]), Arrays.asList(args).subList(2, args.length));
    soak.run(Long.parseLong(args[1]));
  }

  private void run(long calls) throws Exception {
    var unused = timers.scheduleWithFixedDelay(this::giveUpIfStuck, 1, 1, SECONDS);
    Future<?> reloading = timers.scheduleWithFixedDelay(this::reload, 0, 250, MILLISECONDS);
    for (int round = 0; round < ROUNDS; round++) {
      play(calls * round / ROUNDS, calls * (round + 1) / ROUNDS);
      print("live." + round, Samples.liveBytes());
      print("heap." + round, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      print("threads." + round, Thread.getAllStackTraces().size());
      print("agent-threads." + round, Insides.threads().size());
    }
    reloading.cancel(false);
    endings.forEach((ending, count) -> print("ending." + ending, count));
    print("reloads", reloads.get());
    for (Customer customer : customers) {
      customer.closeAbandoned(0);
    }
    // The test now waits for all to come to rest, and then ends this JVM.
    for (long end = System.nanoTime() + STUCK_AFTER; System.nanoTime() < end; Thread.sleep(200)) {
      for (Customer customer : customers) {
        customer.shutDown();
      }
      System.gc();
      print("permits", insides.permitsAndSeats());
      print("buffered", insides.count("BufferedBytes"));
      print("agent-calls", insides.count("Calls"));
    }
    System.exit(1);
  }

  private void play(long from, long to) throws Exception {
    var next = new AtomicLong(from);
    var running = new ArrayList<Future<?>>();
    for (int i = 0; i < CALLERS; i++) {
      running.add(
          callers.submit(
              () -> {
                for (long n = next.getAndIncrement(); n < to; n = next.getAndIncrement()) {
                  call(n);
                }
              }));
    }
    for (Future<?> caller : running) {
      caller.get();
    }
  }

  private void call(long number) {
    var dice = new SplittableRandom(seed * 1_000_000_007 + number);
    Customer customer = customers.get(dice.nextInt(customers.size()));
    Order order = Order.draw(number, dice);
    String what = customer.name + " " + order + " on " + Thread.currentThread().getName();
    long start = System.nanoTime();
    underWay.put(what, start);
    try {
      String ending = customer.call(order, dice.nextInt(1 << dice.nextInt(6, 16)));
      // Left to itself, the AWS client takes a closed connection for the end of a chunked body.
      boolean guarded = start > observingUntil && order.padding() < SMALLEST_REPLAY_LIMIT;
      if (guarded && ending.equals(Customer.CUT_UNNOTICED)) {
        throw new IllegalStateException("A cut answer looked whole");
      }
      endings.merge(ending, 1L, Long::sum);
    } catch (Exception wrong) {
      complain(what, wrong);
    }
    underWay.remove(what);
  }

  private void reload() {
    try {
      if (insides.isShown()) {
        String variant = VARIANTS.get((int) (reloads.incrementAndGet() % VARIANTS.size()));
        observingUntil = variant.equals(OBSERVE) ? Long.MAX_VALUE : observingUntil;
        Files.move(
            Files.writeString(Path.of("next"), baseSettings + variant), SETTINGS, ATOMIC_MOVE);
        insides.reload();
        if (!variant.equals(OBSERVE)) {
          observingUntil = Math.min(observingUntil, System.nanoTime());
        }
      }
    } catch (Exception wrong) {
      complain("A reload", wrong);
    }
  }

  private void giveUpIfStuck() {
    underWay.forEach(
        (what, since) -> {
          if (System.nanoTime() - since > STUCK_AFTER) {
            System.err.println("Never ended: " + what);
            Thread.getAllStackTraces()
                .forEach((thread, stack) -> System.err.println(thread + Arrays.toString(stack)));
            System.exit(1);
          }
        });
  }

  private void complain(String what, Exception wrong) {
    endings.merge("wrong", 1L, Long::sum);
    if (complaints.incrementAndGet() <= MOST_COMPLAINTS) {
      System.err.println("Ended wrongly: " + what);
      wrong.printStackTrace();
    }
  }

  private static void print(String name, long value) {
    System.out.println(name + "=" + value);
  }
}
