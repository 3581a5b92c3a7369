package dev.breakwater.call;

import dev.breakwater.config.Policies;
import dev.breakwater.route.Target;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A call's leave to wait, within the bounds on waiting calls and on blocked threads. */
final class Seat {
  private final AtomicInteger blockedThreads;
  private final BooleanSupplier blocksPlatformThread;
  private @Nullable Target waitingFor;

  Seat(AtomicInteger blockedThreads, BooleanSupplier blocksPlatformThread) {
    this.blockedThreads = blockedThreads;
    this.blocksPlatformThread = blocksPlatformThread;
  }

  boolean take(Target target) {
    if (waitingFor == target) {
      return true;
    }
    leave();
    Policies.Limit limit = target.policies().limit();
    if (!increment(target.waiting(), limit.maxWaiting())) {
      return false;
    }
    if (blocksPlatformThread.getAsBoolean()
        && !increment(blockedThreads, limit.maxBlockedThreads())) {
      target.waiting().decrementAndGet();
      return false;
    }
    waitingFor = target;
    return true;
  }

  void leave() {
    if (waitingFor != null) {
      waitingFor.waiting().decrementAndGet();
      if (blocksPlatformThread.getAsBoolean()) {
        blockedThreads.decrementAndGet();
      }
      waitingFor = null;
    }
  }

  /** How many calls wait for the same target. */
  int crowd() {
    return waitingFor == null ? 0 : waitingFor.waiting().get();
  }

  private static boolean increment(AtomicInteger count, int most) {
    return count.getAndUpdate(old -> old < most ? old + 1 : old) < most;
  }
}
