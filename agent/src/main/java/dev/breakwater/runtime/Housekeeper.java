package dev.breakwater.runtime;

import dev.breakwater.log.Log;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.threads.AgentThreads;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread for all that must stay off a call's path. It exists only once there is work for it.
 */
final class Housekeeper implements Runnable {
  /** The longest time between two rounds, and the time that main gets before the first. */
  static final long ROUND = Scheduler.SECOND;

  /** Keeps a stream of wake-ups from taking a core. */
  private static final long REST_MILLIS = 10;

  /** The work of one round. */
  interface Chores {
    /** Returns the nanoseconds until they are next due. */
    long tend();
  }

  private final Chores chores;
  private volatile @Nullable Thread thread;

  /** The chores may park too, and so use up the permit of an unpark. */
  private volatile boolean woken;

  Housekeeper(Chores chores) {
    this.chores = chores;
  }

  synchronized void start() {
    if (thread == null) {
      Thread started = new AgentThreads("housekeeping").newThread(this);
      thread = started;
      try {
        started.start();
      } catch (OutOfMemoryError noThreadsLeft) {
        // This may be a call's path. The next wake-up tries again.
        thread = null;
        Log.fault(noThreadsLeft);
      }
    }
  }

  synchronized void stop() {
    Thread last = thread;
    thread = null;
    LockSupport.unpark(last);
  }

  /** Asks for a round now, without waiting for it. */
  void wake() {
    woken = true;
    if (thread == null) {
      start();
    }
    LockSupport.unpark(thread);
  }

  @Override
  public void run() {
    rest(ROUND);
    while (Thread.currentThread().equals(thread)) {
      woken = false;
      long wait = ROUND;
      try {
        wait = Math.min(ROUND, chores.tend());
        Thread.sleep(REST_MILLIS);
      } catch (InterruptedException ignored) {
        // Some containers interrupt every thread that they do not know.
      } catch (RuntimeException | Error bug) {
        Log.fault(bug);
      }
      rest(wait - REST_MILLIS * Scheduler.MILLISECOND);
    }
  }

  private void rest(long nanos) {
    if (!woken) {
      LockSupport.parkNanos(this, nanos);
    }
  }
}
