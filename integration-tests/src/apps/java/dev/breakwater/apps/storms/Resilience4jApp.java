package dev.breakwater.apps.storms;

import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Caller;
import dev.breakwater.it.storms.app.PlainHttp;
import dev.breakwater.it.storms.app.PlainHttp.Rejected;
import dev.breakwater.it.storms.app.Plan;
import dev.breakwater.it.storms.app.Player;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Retries round a breaker for each model, and then the spare provider if there is one. */
public final class Resilience4jApp implements Caller {
  private final Plan plan;
  private final Retry retry;
  private final CircuitBreakerRegistry breakers;

  private Resilience4jApp(Plan plan, RetryConfig retry, CircuitBreakerConfig.Builder breaker) {
    this.plan = plan;
    this.retry = Retry.of("storm", retry);
    // A rate limit is no outage.
    breaker.ignoreException(e -> e instanceof Rejected rejected && rejected.status == 429);
    this.breakers = CircuitBreakerRegistry.of(breaker.build());
  }

  /** Takes the benchmark's port, and {@code textbook} or {@code tuned}. */
  public static void main(String[] arguments) throws Exception {
    boolean tuned = arguments[1].equals("tuned");
    Player.serve(arguments[0], plan -> tuned ? tuned(plan) : textbook(plan));
  }

  private static Caller textbook(Plan plan) {
    return new Resilience4jApp(
        plan,
        RetryConfig.custom()
            .maxAttempts(5)
            .intervalFunction(IntervalFunction.ofExponentialBackoff(1000, 2))
            .ignoreExceptions(CallNotPermittedException.class)
            .build(),
        breaker(100, 5, Duration.ofSeconds(30), 1));
  }

  private static Caller tuned(Plan plan) {
    var backoff = IntervalFunction.ofExponentialRandomBackoff(250, 2, 0.5, 4000);
    return new Resilience4jApp(
        plan,
        RetryConfig.custom()
            .maxAttempts(8)
            .intervalBiFunction(
                (attempt, result) -> Math.max(backoff.apply(attempt), hint(result.getLeft())))
            // Waiting for the breaker makes no sense while a spare stands by.
            .retryOnException(
                e -> plan.spare() == null || !(e instanceof CallNotPermittedException))
            .build(),
        breaker(90, 20, Duration.ofSeconds(1), 2));
  }

  private static long hint(Throwable failure) {
    return failure instanceof Rejected rejected ? rejected.retryAfter.toMillis() : 0;
  }

  private static CircuitBreakerConfig.Builder breaker(
      int percent, int window, Duration open, int probes) {
    return CircuitBreakerConfig.custom()
        .failureRateThreshold(percent)
        .slidingWindowSize(window)
        .minimumNumberOfCalls(window)
        .waitDurationInOpenState(open)
        .permittedNumberOfCallsInHalfOpenState(probes);
  }

  @Override
  public void call(Ask ask, Runnable onOutput) throws Exception {
    try {
      call(plan.originOf(ask), ask, onOutput);
    } catch (Rejected | CallNotPermittedException e) {
      if (plan.spare() == null) {
        throw e;
      }
      call(plan.spare(), ask, onOutput);
    }
  }

  private void call(String origin, Ask ask, Runnable onOutput) throws Exception {
    Callable<Void> attempt =
        () -> {
          PlainHttp.call(plan, origin, ask, onOutput);
          return null;
        };
    CircuitBreaker breaker = breakers.circuitBreaker(origin + "/" + ask.model());
    retry.executeCallable(breaker.decorateCallable(attempt));
  }
}
