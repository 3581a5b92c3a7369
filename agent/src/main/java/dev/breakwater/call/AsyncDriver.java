package dev.breakwater.call;

import dev.breakwater.policy.Alarm;
import dev.breakwater.policy.Scheduler;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a call on whichever thread has news for it, one at a time. Waiting takes only a timer. */
final class AsyncDriver<R> implements Driver {
  private final Scheduler scheduler;
  private final Consumer<Answer<R>> onAnswer;
  private final Alarm alarm;

  /** Stays above zero once the call is over, so that nothing polls it again. */
  private final AtomicInteger wakeUps = new AtomicInteger();

  private @Nullable Call<R> call;

  AsyncDriver(Scheduler scheduler, Consumer<Answer<R>> onAnswer) {
    this.scheduler = scheduler;
    this.onAnswer = onAnswer;
    this.alarm = new Alarm(scheduler, this::wake);
  }

  void run(Call<R> started) {
    call = started;
    wake();
  }

  @Override
  public void wakeLater() {
    scheduler.at(0, this::wake);
  }

  @Override
  public void wake() {
    if (wakeUps.getAndIncrement() > 0 || call == null) {
      return;
    }
    int handled = 1;
    do {
      long wakeAt = call.poll();
      Answer<R> answer = call.answer();
      if (answer != null) {
        alarm.cancel();
        scheduler.handOff(() -> onAnswer.accept(answer));
        return;
      }
      alarm.ringBy(wakeAt);
      handled = wakeUps.addAndGet(-handled);
    } while (handled > 0);
  }

  @Override
  public boolean blocksPlatformThread() {
    return false;
  }
}
