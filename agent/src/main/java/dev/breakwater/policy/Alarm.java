package dev.breakwater.policy;

import static dev.breakwater.policy.Scheduler.NEVER;

import org.jspecify.annotations.Nullable;

/**
 * One timer that only ever moves earlier. Its task must work out for itself what is due, and set
 * the alarm again if there is more to come.
 */
public final class Alarm {
  private final Scheduler scheduler;
  private final Runnable task;
  private Scheduler.@Nullable Timer timer;
  private volatile long dueAt = NEVER;

  public Alarm(Scheduler scheduler, Runnable task) {
    this.scheduler = scheduler;
    this.task = task;
  }

  public void ringBy(long instant) {
    if (instant < dueAt) {
      set(instant);
    }
  }

  public void cancel() {
    if (dueAt != NEVER) {
      clear();
    }
  }

  private synchronized void set(long instant) {
    if (instant < dueAt) {
      clear();
      dueAt = instant;
      timer = scheduler.at(instant, this::ring);
    }
  }

  private synchronized void clear() {
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
    dueAt = NEVER;
  }

  private void ring() {
    clear();
    task.run();
  }
}
