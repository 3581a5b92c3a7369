package dev.breakwater.it.cost.app;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * Makes the same call to three origins in shuffled turns, so that drift and noise hit all alike.
 * Prints a line for each load: its name, then each origin's nanoseconds.
 *
 * <p>A connection keeps the threads that it got when it was opened, in the client and in the mock,
 * and which of them it shares with another is worth more than the agent costs. So there is a heat
 * for each order of opening, with a client of its own. A figure is the mean of the heats' medians.
 */
public final class Race {
  /** The events of the stream that the mock sends. */
  public static final int EVENTS = 1000;

  private static final Duration GUARDED_WARM_UP = Duration.ofSeconds(7);

  private static final int[][] OPENING_ORDERS = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}
  };

  /** What is sent, and for how long. */
  public enum Load {
    SMALL(2 * 1024, false, 2000, 2000),
    LARGE(1024 * 1024, false, 1000, 1500),
    FIRST_TOKEN(2 * 1024, true, 1500, 1000),
    STREAM(2 * 1024, true, 700, 800);

    private final int bytes;
    private final boolean streamed;
    private final int warmUpMillis;
    private final int measuredMillis;

    Load(int bytes, boolean streamed, int warmUpMillis, int measuredMillis) {
      this.bytes = bytes;
      this.streamed = streamed;
      this.warmUpMillis = warmUpMillis;
      this.measuredMillis = measuredMillis;
    }
  }

  private record Lane(Call call, LongStream.Builder times) {}

  private final List<Driver> heats = new ArrayList<>();
  private final Random dice = new Random(1);
  private final byte[] buffer = new byte[16 * 1024];

  private Race() {}

  /** Takes the driver's class name, then the origins. The second is the guarded one. */
  public static void main(String[] args) throws Exception {
    List<String> origins = Arrays.asList(args).subList(1, args.length);
    var race = new Race();
    race.connect(Class.forName(args[0]).asSubclass(Driver.class), origins);
    // In turns, the agent's code would reach the optimising compiler long after the client's.
    race.run(List.of(origins.get(1)), Load.SMALL, GUARDED_WARM_UP);
    for (Load load : Load.values()) {
      race.run(origins, load, Duration.ofMillis(load.warmUpMillis));
      var line = new StringBuilder(load.name());
      for (double nanos : race.run(origins, load, Duration.ofMillis(load.measuredMillis))) {
        line.append(' ').append(Math.round(nanos));
      }
      System.out.println(line);
    }
    for (Driver driver : race.heats) {
      driver.shutDown();
    }
  }

  private void connect(Class<? extends Driver> client, List<String> origins) throws Exception {
    for (int[] order : OPENING_ORDERS) {
      Driver driver = client.getConstructor().newInstance();
      heats.add(driver);
      for (int origin : order) {
        time(driver, call(origins.get(origin), Load.SMALL), false);
      }
    }
  }

  private double[] run(List<String> origins, Load load, Duration length) throws Exception {
    List<Call> calls = origins.stream().map(origin -> call(origin, load)).toList();
    double[] means = new double[calls.size()];
    for (Driver driver : heats) {
      List<Lane> lanes = heat(driver, calls, load, length.dividedBy(heats.size()));
      for (int i = 0; i < means.length; i++) {
        means[i] += Samples.median(lanes.get(i).times.build()) / heats.size();
      }
    }
    return means;
  }

  private List<Lane> heat(Driver driver, List<Call> calls, Load load, Duration length)
      throws Exception {
    List<Lane> lanes = calls.stream().map(call -> new Lane(call, LongStream.builder())).toList();
    var order = new ArrayList<>(lanes);
    long end = System.nanoTime() + length.toNanos();
    do {
      Collections.shuffle(order, dice);
      for (Lane lane : order) {
        lane.times.add(time(driver, lane.call, load == Load.FIRST_TOKEN));
      }
    } while (System.nanoTime() < end);
    return lanes;
  }

  private static Call call(String origin, Load load) {
    Call call =
        Samples.post(origin, Samples.chat(load.bytes, load.streamed))
            .header(Samples.LOAD_HEADER, load.name());
    return load.streamed ? call.asStream() : call;
  }

  private long time(Driver driver, Call call, boolean toFirstBytes) throws Exception {
    long start = System.nanoTime();
    Driver.Response response = driver.send(call, cancel -> {});
    long first;
    try (InputStream body = response.body()) {
      int count = body.read(buffer);
      first = System.nanoTime();
      if (response.status() != 200 || count < 0) {
        throw new IllegalStateException(call.url() + " answered " + response.status());
      }
      while (count >= 0) {
        count = body.read(buffer);
      }
    }
    return (toFirstBytes ? first : System.nanoTime()) - start;
  }
}
