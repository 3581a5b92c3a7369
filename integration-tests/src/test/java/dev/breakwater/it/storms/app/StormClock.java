package dev.breakwater.it.storms.app;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Seconds since a moment on which two JVMs agree. */
public final class StormClock {
  private final long zero;

  public StormClock(Instant start) {
    this.zero = System.nanoTime() + Duration.between(Instant.now(), start).toNanos();
  }

  public double now() {
    return (System.nanoTime() - zero) / 1e9;
  }

  public void sleepUntil(double second) {
    for (double left = second - now(); left > 0; left = second - now()) {
      LockSupport.parkNanos((long) (left * 1e9));
    }
  }
}
