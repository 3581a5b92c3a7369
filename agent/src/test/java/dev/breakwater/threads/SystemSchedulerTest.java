package dev.breakwater.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SystemSchedulerTest {
  private static final int CALLBACKS = 40;

  @Test
  void callbacksThatWaitForOneAnotherAllGetAWorker() throws InterruptedException {
    SystemScheduler scheduler = new SystemScheduler(Throwable::printStackTrace);
    Phaser together = new Phaser(CALLBACKS);
    CountDownLatch done = new CountDownLatch(CALLBACKS);
    Runnable callback =
        () -> {
          together.arriveAndAwaitAdvance();
          done.countDown();
        };
    for (int i = 0; i < CALLBACKS; i++) {
      scheduler.at(0, () -> scheduler.handOff(callback));
    }
    assertThat(done.await(30, TimeUnit.SECONDS)).isTrue();
  }
}
