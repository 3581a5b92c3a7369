package dev.breakwater.policy;

/** Time, and work to be done later. Instants are nanoseconds since an origin in the past. */
public interface Scheduler {
  long MILLISECOND = 1_000_000;
  long SECOND = 1_000_000_000;
  long NEVER = Long.MAX_VALUE;
  long LONG_AGO = Long.MIN_VALUE / 2;

  long now();

  /** Runs a short, non-blocking task at that instant or soon after, and never before returning. */
  Timer at(long instant, Runnable task);

  /** Runs a task that may call into the app: here, unless this thread is the one for timers. */
  void handOff(Runnable task);

  /** The instant that lies a duration later, or {@link #NEVER} where that is out of range. */
  static long after(long instant, long duration) {
    return duration >= NEVER - instant ? NEVER : instant + duration;
  }

  /** A task that has not run yet. */
  interface Timer {
    void cancel();
  }
}
