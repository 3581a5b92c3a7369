package dev.breakwater.it.cost.app;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Driver;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Makes the same call three ways in shuffled turns, so that drift and noise hit all alike. Prints a
 * line for each load: its name, then the nanoseconds unguarded, guarded, and through the proxy.
 *
 * <p>A connection keeps the threads that it got when it was opened, in the client and in the mock,
 * and their luck with the cores can be worth more than the agent costs. So there is a client for
 * each order of opening, and on each client the two mocks take turns at being the guarded one. A
 * figure is the mean of these heats' medians.
 */
public final class Race {
  /** The events of the stream that the mock sends. */
  public static final int EVENTS = 1000;

  private static final Duration GUARDED_WARM_UP = Duration.ofSeconds(7);

  private static final int HEATS_PER_CLIENT = 4;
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

  private final List<Driver> clients = new ArrayList<>();
  private final Random dice = new Random(1);
  private final byte[] buffer = new byte[16 * 1024];

  /** The mock that is now unguarded, the guarded one, and the proxy. */
  private final List<String> origins;

  private Race(List<String> origins) {
    this.origins = new ArrayList<>(origins);
  }

  /** Takes the driver's class name, then the origins. The second is the guarded one at first. */
  public static void main(String[] args) throws Exception {
    var race = new Race(Arrays.asList(args).subList(1, args.length));
    race.connect(Class.forName(args[0]).asSubclass(Driver.class));
    race.warmUp();
    for (Load load : Load.values()) {
      race.run(load, Duration.ofMillis(load.warmUpMillis));
      var line = new StringBuilder(load.name());
      for (double nanos : race.run(load, Duration.ofMillis(load.measuredMillis))) {
        line.append(' ').append(Math.round(nanos));
      }
      System.out.println(line);
    }
    for (Driver client : race.clients) {
      client.shutDown();
    }
  }

  private void connect(Class<? extends Driver> type) throws Exception {
    for (int[] order : OPENING_ORDERS) {
      Driver client = type.getConstructor().newInstance();
      clients.add(client);
      for (int origin : order) {
        time(client, call(origins.get(origin), Load.SMALL), false);
      }
    }
  }

  /** In turns, the agent's code would reach the optimising compiler long after the client's. */
  private void warmUp() throws Exception {
    List<Call> guarded = List.of(call(origins.get(1), Load.SMALL));
    for (Driver client : clients) {
      heat(client, guarded, Load.SMALL, GUARDED_WARM_UP.dividedBy(clients.size()));
    }
  }

  private double[] run(Load load, Duration length) throws Exception {
    int heats = clients.size() * HEATS_PER_CLIENT;
    double[] means = new double[origins.size()];
    for (int heat = 0; heat < heats; heat++) {
      swapMocks();
      Driver client = clients.get(heat / HEATS_PER_CLIENT);
      List<Call> calls = origins.stream().map(origin -> call(origin, load)).toList();
      List<Lane> lanes = heat(client, calls, load, length.dividedBy(heats));
      for (int i = 0; i < means.length; i++) {
        means[i] += Samples.median(lanes.get(i).times.build()) / heats;
      }
    }
    return means;
  }

  private void swapMocks() throws JMException {
    Collections.swap(origins, 0, 1);
    String guarded = URI.create(origins.get(1)).getAuthority();
    System.setProperty("breakwater.hosts", "default, " + guarded);
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    var agent = new ObjectName("breakwater:type=Agent");
    Object result = server.invoke(agent, "reload", null, null);
    if (!server.getAttribute(agent, "Settings").toString().contains(guarded)) {
      throw new IllegalStateException("The agent does not guard " + guarded + ": " + result);
    }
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
