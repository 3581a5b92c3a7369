package dev.breakwater.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.sim.Weather.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/**
 * Searches a grid of rates, latencies and faults for any cell where the agent loses more calls than
 * no agent, or than openai-java alone. {@code -Dgrid=full} widens the grid and prints every cell;
 * {@code -Dfault=TEXT} keeps to the faults with that in their name.
 */
class HarmSearchTest {
  private static final boolean FULL = "full".equals(System.getProperty("grid"));
  private static final double[] RATES =
      FULL ? new double[] {1 / 60.0, 0.5, 2, 5, 30, 300, 5000} : new double[] {1 / 60.0, 2, 30};
  private static final double[] LATENCIES =
      FULL ? new double[] {0.02, 0.1, 2, 20} : new double[] {0.1, 20};

  /** The time from a busy target's recovery to the next probe, and the SDK's last backoff. */
  private static final double PROBE_GAP = 2;

  private static final double SDK_BACKOFF = 1.5;

  /** {@code allowance} is in seconds of traffic: what an open breaker may cost at its end. */
  private record Fault(String name, DoubleFunction<Weather> atRate, double allowance) {}

  private static final List<Fault> FAULTS =
      List.of(
          new Fault("none", rate -> Weather.failing(0), 0),
          new Fault("12% fail", rate -> Weather.failing(0.123), 0),
          new Fault("50% fail", rate -> Weather.failing(0.5), 0),
          new Fault("70% fail", rate -> Weather.failing(0.7), 0),
          new Fault("90% fail", rate -> Weather.failing(0.9), 0),
          new Fault(
              "30% reset",
              rate -> ask -> ask.dice().nextDouble() < 0.3 ? Reply.error(0) : ask.ok(), 0),
          new Fault(
              "30% slow 504",
              rate ->
                  ask -> ask.dice().nextDouble() < 0.3 ? new Reply(504, Map.of(), 15) : ask.ok(),
              0),
          new Fault("0.5 s blip", rate -> Weather.down(3, 3.5), 0),
          new Fault("5 s blip", rate -> Weather.down(3, 8), 0),
          new Fault("flapping", rate -> ask -> ask.at() % 4 < 2 ? ask.ok() : Reply.error(503), 0),
          new Fault("14 s outage", rate -> Weather.down(1, 15), PROBE_GAP),
          new Fault("2% stray 429", rate -> Weather.stray429s(0.02, "1"), 0),
          new Fault("30% stray 429", rate -> Weather.stray429s(0.3, "1"), 0),
          new Fault("30% bare 429", rate -> Weather.stray429s(0.3, ""), 0),
          new Fault(
              "limit at 90%", rate -> Weather.throttle(rate * 0.9, Math.max(1, rate), "1"), 0),
          new Fault(
              "limit at 50%", rate -> Weather.throttle(rate / 2, Math.max(1, rate / 2), "1"), 0),
          new Fault(
              "limit at 10%", rate -> Weather.throttle(rate / 10, Math.max(1, rate / 10), "1"), 0),
          new Fault(
              "small bucket", rate -> Weather.throttle(rate / 2, Math.max(1, rate / 20), "1"), 0));

  @Test
  void theAgentLosesNoMoreCallsThanItsAbsence() {
    List<String> harmed = new ArrayList<>();
    String wanted = System.getProperty("fault", "");
    for (Fault fault : FAULTS.stream().filter(each -> each.name.contains(wanted)).toList()) {
      for (double rate : RATES) {
        for (double latency : LATENCIES) {
          search(fault, rate, latency, harmed);
        }
      }
    }
    assertThat(harmed).isEmpty();
  }

  private static void search(Fault fault, double rate, double latency, List<String> harmed) {
    double seconds = Math.max(20, 200 / rate);
    ToLongFunction<Contender> lost =
        contender ->
            new Simulation(contender, 1, fault.atRate.apply(rate), "")
                .answersIn(latency / 2, latency * 1.5)
                .load(rate, 0, seconds)
                .run()
                .lost();
    long bare = lost.applyAsLong(Contender.NOTHING);
    long sdk = lost.applyAsLong(Contender.OPENAI_JAVA);
    long agent = lost.applyAsLong(Contender.AGENT);
    long both = lost.applyAsLong(Contender.OPENAI_JAVA_ON_AGENT);
    double sdkAllowance = fault.allowance == 0 ? 0 : fault.allowance + SDK_BACKOFF;
    boolean harm =
        exceeds(agent, bare + rate * fault.allowance) || exceeds(both, sdk + rate * sdkAllowance);
    String cell =
        String.format(
            Locale.ROOT,
            "%-14s %7.2f/s %5.2f s: of %6.0f, lost by nothing %6d, agent %6d; openai-java %6d, with agent %6d%s",
            fault.name,
            rate,
            latency,
            rate * seconds,
            bare,
            agent,
            sdk,
            both,
            harm ? " HARM" : "");
    if (FULL) {
      System.out.println(cell);
    }
    if (harm) {
      harmed.add(cell);
    }
  }

  /** The runs draw different dice, so allow two standard deviations. */
  private static boolean exceeds(long lost, double rival) {
    return lost > rival + 2 * Math.sqrt(rival);
  }
}
