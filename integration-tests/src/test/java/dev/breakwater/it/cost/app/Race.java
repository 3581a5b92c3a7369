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
 * Makes the same call to several origins in shuffled turns, so that drift and noise hit all alike.
 * Prints a line for each load: its name, then each origin's median nanoseconds.
 */
public final class Race {
  /** The events of the stream that the mock sends. */
  public static final int EVENTS = 1000;

  private static final Duration GUARDED_WARM_UP = Duration.ofSeconds(7);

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

  private final Driver driver;
  private final List<String> origins;
  private final Random dice = new Random(1);
  private final byte[] buffer = new byte[16 * 1024];

  private Race(Driver driver, List<String> origins) {
    this.driver = driver;
    this.origins = origins;
  }

  /** Takes the driver's class name, then the origins. The second is the guarded one. */
  public static void main(String[] args) throws Exception {
    var driver = Class.forName(args[0]).asSubclass(Driver.class).getConstructor().newInstance();
    var race = new Race(driver, Arrays.asList(args).subList(1, args.length));
    // In turns, the agent's code would reach the optimising compiler long after the client's.
    new Race(driver, List.of(args[2])).run(Load.SMALL, GUARDED_WARM_UP);
    for (Load load : Load.values()) {
      race.run(load, Duration.ofMillis(load.warmUpMillis));
      var line = new StringBuilder(load.name());
      for (Lane lane : race.run(load, Duration.ofMillis(load.measuredMillis))) {
        line.append(' ').append(Math.round(Samples.median(lane.times.build())));
      }
      System.out.println(line);
    }
    driver.shutDown();
  }

  private List<Lane> run(Load load, Duration length) throws Exception {
    String body = Samples.chat(load.bytes, load.streamed);
    var lanes = new ArrayList<Lane>();
    for (String origin : origins) {
      Call call = Samples.post(origin, body).header(Samples.LOAD_HEADER, load.name());
      lanes.add(new Lane(load.streamed ? call.asStream() : call, LongStream.builder()));
    }
    var order = new ArrayList<>(lanes);
    long end = System.nanoTime() + length.toNanos();
    while (System.nanoTime() < end) {
      Collections.shuffle(order, dice);
      for (Lane lane : order) {
        lane.times.add(time(lane.call, load == Load.FIRST_TOKEN));
      }
    }
    return lanes;
  }

  private long time(Call call, boolean toFirstBytes) throws Exception {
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
