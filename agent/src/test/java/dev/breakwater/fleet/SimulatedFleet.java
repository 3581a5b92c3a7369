package dev.breakwater.fleet;

import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.sim.Contender;
import dev.breakwater.sim.Results;
import dev.breakwater.sim.Simulation;
import dev.breakwater.sim.VirtualTime;
import dev.breakwater.sim.Weather;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Several simulated JVMs on one virtual clock, and a board in memory between them. */
final class SimulatedFleet {
  private static final double ROUND = (double) Member.ROUND / Scheduler.SECOND;
  private static final double HORIZON = 100;

  final VirtualTime time = new VirtualTime();
  final List<Map<String, String>> posts = new ArrayList<>();

  private final List<Long> postedAt = new ArrayList<>();
  private final List<Simulation> jvms = new ArrayList<>();
  private final long origin = time.now();
  private final SplittableRandom dice;
  private double boardDownFrom = HORIZON;
  private double boardDownTo = HORIZON;

  SimulatedFleet(long seed, int size, String settings, IntFunction<Weather> weather) {
    dice = new SplittableRandom(seed);
    for (int i = 0; i < size; i++) {
      jvms.add(new Simulation(Contender.AGENT, dice.nextLong(), weather.apply(i), settings, time));
    }
  }

  SimulatedFleet(long seed, int size, Weather weather) {
    this(seed, size, "", unused -> weather);
  }

  SimulatedFleet sharing() {
    for (int i = 0; i < jvms.size(); i++) {
      Member member = new Member("jvm" + i, jvms.get(i).guard());
      Board board = new Reader();
      // JVMs reconnect within a second of one another.
      double lateness = dice.nextDouble();
      time.after(dice.nextDouble() * ROUND, () -> round(member, board, lateness));
    }
    return this;
  }

  SimulatedFleet boardDown(double from, double to) {
    boardDownFrom = from;
    boardDownTo = to;
    return this;
  }

  /** Spreads evenly arriving calls over all JVMs. */
  SimulatedFleet load(double perSecond, double from, double to) {
    for (int i = 0; i < jvms.size(); i++) {
      jvms.get(i).load(perSecond / jvms.size(), from + i / perSecond, to);
    }
    return this;
  }

  Simulation jvm(int number) {
    return jvms.get(number);
  }

  Gate gate(int number) {
    return jvm(number).guard().targets().all().iterator().next().gate();
  }

  Results run() {
    Results all = new Results(new ArrayList<>(), new ArrayList<>());
    for (Simulation jvm : jvms) {
      Results one = jvm.run();
      all.calls().addAll(one.calls());
      all.requests().addAll(one.requests());
    }
    return all;
  }

  private void round(Member member, Board board, double lateness) {
    double seconds = (double) (time.now() - origin) / Scheduler.SECOND;
    if (seconds >= boardDownFrom && seconds < boardDownTo + lateness) {
      member.standAlone();
    } else {
      member.round(board);
    }
    if (seconds < HORIZON) {
      time.after(ROUND * (1 + dice.nextDouble() / 20), () -> round(member, board, lateness));
    }
  }

  private final class Reader implements Board {
    private int next;

    @Override
    public void post(Map<String, String> fields) {
      posts.add(fields);
      postedAt.add(time.now());
    }

    @Override
    public List<Entry> read() {
      List<Entry> entries = new ArrayList<>();
      for (; next < posts.size(); next++) {
        entries.add(new Entry(posts.get(next), time.now() - postedAt.get(next)));
      }
      return entries;
    }
  }
}
