package dev.breakwater.micro;

import dev.breakwater.config.Settings;
import dev.breakwater.log.Log;
import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.policy.Ticket;
import dev.breakwater.threads.SystemScheduler;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.retry.Retry;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/**
 * Admitting a call and recording its success, with default settings on both sides. Each side reads
 * the clock twice, or is given one that costs nothing.
 */
@State(Scope.Benchmark)
public class Admission implements Ticket.Holder {
  @Param({"true", "false"})
  public boolean realClock;

  private final Scheduler scheduler = new SystemScheduler(Log::fault);
  private final Gate gate =
      new Gate(Settings.parse("").policies("openai", "main"), scheduler, change -> {});
  private Supplier<String> decorated;

  @Setup
  public void decorate() {
    CircuitBreakerConfig config =
        CircuitBreakerConfig.custom()
            .currentTimestampFunction(unused -> now(), TimeUnit.NANOSECONDS)
            .build();
    decorated =
        Retry.decorateSupplier(
            Retry.ofDefaults("main"),
            CircuitBreaker.decorateSupplier(CircuitBreaker.of("main", config), () -> "answer"));
  }

  @Benchmark
  public Object breakwaterOne() {
    long now = now();
    Ticket ticket = new Ticket(this, 1, now, Scheduler.NEVER, 0);
    gate.enter(ticket, now);
    gate.succeeded(ticket, -1, -1, now());
    return ticket;
  }

  @Benchmark
  @Threads(2)
  public Object breakwaterTwo() {
    return breakwaterOne();
  }

  @Benchmark
  public Object resilience4jOne() {
    return decorated.get();
  }

  @Benchmark
  @Threads(2)
  public Object resilience4jTwo() {
    return resilience4jOne();
  }

  @Override
  public boolean takeSeat() {
    throw new IllegalStateException("A healthy target makes nobody wait");
  }

  @Override
  public void wake() {}

  private long now() {
    return realClock ? scheduler.now() : Scheduler.SECOND;
  }
}
