package dev.breakwater.client.jdk;

import java.util.concurrent.CompletableFuture;

/** Like the client's own futures, passes {@code cancel(true)} on even from a derived stage. */
final class AppFuture<T> extends CompletableFuture<T> {
  private final CompletableFuture<Boolean> abort;

  /** The given future is completed to ask for the exchange to be aborted. */
  AppFuture(CompletableFuture<Boolean> abort) {
    this.abort = abort;
  }

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    return new AppFuture<>(abort);
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    boolean pending = !isDone();
    boolean cancelled = super.cancel(mayInterruptIfRunning);
    if (pending && mayInterruptIfRunning) {
      abort.complete(true);
    }
    return cancelled;
  }
}
