package dev.breakwater.it.operating;

import static dev.breakwater.it.harness.Patience.await;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Calls in the background, eight at a time, until it is stopped or its app ends. */
final class Load {
  private static final int BATCH = 64;
  private static final int MOST_BATCHES = 20_000;

  private final Rig rig;
  private final Map<String, Integer> results = new ConcurrentHashMap<>();
  private final CompletableFuture<Void> done;
  private volatile boolean stopping;

  Load(Rig rig) {
    this.rig = rig;
    done = CompletableFuture.runAsync(this::run, task -> new Thread(task, "load").start());
  }

  void awaitProgress() {
    long before = rig.primary.requestCount() + rig.spare.requestCount();
    await("more calls")
        .until(() -> rig.primary.requestCount() + rig.spare.requestCount() > before + 16);
  }

  /** How many calls ended in each status or exception. */
  Map<String, Integer> stop() {
    stopping = true;
    done.join();
    return results;
  }

  private void run() {
    for (int i = 0; i < MOST_BATCHES && !stopping; i++) {
      rig.app()
          .bulk(rig.request("main"), BATCH, 8)
          .forEach((end, n) -> results.merge(end, n, Integer::sum));
    }
  }
}
