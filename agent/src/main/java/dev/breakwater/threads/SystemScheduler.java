package dev.breakwater.threads;

import dev.breakwater.policy.Alarm;
import dev.breakwater.policy.Scheduler;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Real time: one thread for timers, and a few workers so that the app's callbacks cannot stop it.
 */
public final class SystemScheduler implements Scheduler {
  private static final int WORKERS = 8;
  private static final int MOST_WORKERS = 512;
  private static final long STALL = 50 * MILLISECOND;

  private final long origin = System.nanoTime() - SECOND;
  private final Consumer<Throwable> onFault;
  private final ScheduledThreadPoolExecutor timers;
  private final ThreadPoolExecutor workers;
  private final AtomicBoolean ticking = new AtomicBoolean();
  private final Alarm relief = new Alarm(this, this::relieveWorkers);
  private volatile @Nullable Thread timerThread;

  public SystemScheduler(Consumer<Throwable> onFault) {
    this.onFault = onFault;
    timers = new ScheduledThreadPoolExecutor(1, new AgentThreads("timer"));
    timers.setRemoveOnCancelPolicy(true);
    workers =
        new ThreadPoolExecutor(
            WORKERS,
            WORKERS,
            AgentThreads.IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new AgentThreads("worker"));
    workers.allowCoreThreadTimeOut(true);
  }

  @Override
  public long now() {
    return System.nanoTime() - origin;
  }

  @Override
  public Timer at(long instant, Runnable task) {
    if (!ticking.get() && !ticking.getAndSet(true)) {
      tick();
    }
    Runnable onTimerThread =
        () -> {
          timerThread = Thread.currentThread();
          run(task);
        };
    Future<?> scheduled = timers.schedule(onTimerThread, instant - now(), TimeUnit.NANOSECONDS);
    return () -> scheduled.cancel(false);
  }

  @Override
  public void handOff(Runnable task) {
    if (Thread.currentThread().equals(timerThread)) {
      workers.execute(() -> run(task));
      relief.ringBy(now() + STALL);
    } else {
      task.run();
    }
  }

  /**
   * A new timer wakes the thread only if it is the earliest. Behind this tick, the ones that every
   * call sets and cancels never are.
   */
  private void tick() {
    at(now() + SECOND, this::tick);
  }

  /** An app's callback may block, even on another call whose answer is in the queue behind it. */
  private void relieveWorkers() {
    if (workers.getQueue().isEmpty()) {
      int needed = Math.max(WORKERS, workers.getActiveCount());
      workers.setCorePoolSize(Math.min(needed, workers.getCorePoolSize()));
      // Workers take tasks in turn, so under steady load only this makes the spare ones leave.
      workers.setMaximumPoolSize(workers.getCorePoolSize());
    } else {
      workers.setMaximumPoolSize(Math.min(MOST_WORKERS, workers.getCorePoolSize() + WORKERS));
      workers.setCorePoolSize(workers.getMaximumPoolSize());
      relief.ringBy(now() + STALL);
    }
  }

  private void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error bug) {
      onFault.accept(bug);
    }
  }
}
