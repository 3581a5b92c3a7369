package dev.breakwater.sim;

import java.util.List;
import java.util.function.Predicate;

/** All calls and requests of a run, and the measures that are taken from them. */
public record Results(List<Call> calls, List<Sent> requests) {

  /** {@code outcome} is the agent's header, or empty. */
  public record Call(Prompt prompt, double start, double end, int status, String outcome) {
    public boolean isLost() {
      return status != 200;
    }

    public double took() {
      return end - start;
    }
  }

  public record Sent(double at, String host, String model, int status) {}

  public Results only(Predicate<Call> wanted) {
    return new Results(calls.stream().filter(wanted).toList(), requests);
  }

  public Results startedIn(double from, double to) {
    return only(call -> call.start >= from && call.start < to);
  }

  public long lost() {
    return calls.stream().filter(Call::isLost).count();
  }

  public double lostShare() {
    return (double) lost() / calls.size();
  }

  public double requestsPerCall() {
    return (double) requests.size() / calls.size();
  }

  public long requests(Predicate<Sent> wanted) {
    return requests.stream().filter(wanted).count();
  }

  public long answered(int status) {
    return requests(sent -> sent.status == status);
  }

  public double latency(double quantile) {
    double[] sorted = calls.stream().mapToDouble(Call::took).sorted().toArray();
    return sorted[Math.max(0, (int) Math.ceil(quantile * sorted.length) - 1)];
  }

  /** When the last call ended, or 0 if there is none. */
  public double doneAt() {
    return calls.stream().mapToDouble(Call::end).max().orElse(0);
  }
}
