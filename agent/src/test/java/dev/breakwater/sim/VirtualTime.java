package dev.breakwater.sim;

import dev.breakwater.policy.Scheduler;
import java.util.Comparator;
import java.util.PriorityQueue;

/** A clock that jumps from one timer to the next. */
public final class VirtualTime implements Scheduler {
  private final PriorityQueue<Task> tasks =
      new PriorityQueue<>(
          Comparator.<Task>comparingLong(task -> task.due).thenComparingLong(task -> task.number));
  private long now = 1000 * SECOND;
  private long count;

  private static final class Task implements Timer {
    final long due;
    final long number;
    Runnable action;

    Task(long due, long number, Runnable action) {
      this.due = due;
      this.number = number;
      this.action = action;
    }

    @Override
    public void cancel() {
      action = null;
    }
  }

  public static long nanos(double seconds) {
    return Math.round(seconds * SECOND);
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public Timer at(long instant, Runnable action) {
    Task task = new Task(Math.max(instant, now), count++, action);
    tasks.add(task);
    return task;
  }

  @Override
  public void handOff(Runnable task) {
    task.run();
  }

  public void after(double seconds, Runnable action) {
    at(now + nanos(seconds), action);
  }

  public void advance(double seconds) {
    long end = now + nanos(seconds);
    runUntil(end);
    now = end;
  }

  /** Runs until no timer is left. */
  public void runOut() {
    runUntil(NEVER);
  }

  private void runUntil(long end) {
    while (!tasks.isEmpty() && tasks.peek().due <= end) {
      Task task = tasks.remove();
      if (task.action != null) {
        now = task.due;
        task.action.run();
      }
    }
  }
}
