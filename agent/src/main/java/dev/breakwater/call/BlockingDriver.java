package dev.breakwater.call;

import dev.breakwater.policy.Scheduler;
import java.util.concurrent.locks.LockSupport;

/** Runs a call on the caller's thread, which parks while the call waits. */
final class BlockingDriver implements Driver {
  private final Thread caller = Thread.currentThread();

  /** The client may park this thread too, and so use up the permit of an unpark. */
  private volatile boolean woken;

  <R> Answer<R> run(Call<R> call, Scheduler scheduler) throws InterruptedException {
    while (true) {
      woken = false;
      long wakeAt = call.poll();
      Answer<R> answer = call.answer();
      if (answer != null) {
        return answer;
      }
      if (!woken) {
        LockSupport.parkNanos(this, wakeAt - scheduler.now());
      }
      if (Thread.interrupted()) {
        call.cancel();
        call.poll();
        throw new InterruptedException();
      }
    }
  }

  @Override
  public void wakeLater() {
    woken = true;
    if (!Thread.currentThread().equals(caller)) {
      LockSupport.unpark(caller);
    }
  }

  @Override
  public void wake() {
    wakeLater();
  }

  /** By name, because the method that tells came with Java 21. */
  @Override
  public boolean blocksPlatformThread() {
    return !caller.getClass().getName().equals("java.lang.VirtualThread");
  }
}
