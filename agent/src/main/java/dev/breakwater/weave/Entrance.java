package dev.breakwater.weave;

import dev.breakwater.client.Adapter;
import dev.breakwater.client.Reentry;
import dev.breakwater.log.Log;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Where woven code meets an adapter. Until the adapter takes a call over, no fault gets out. */
final class Entrance implements BiPredicate<Object, Object>, BiFunction<String, Object[], Object> {
  private volatile @Nullable Adapter adapter;
  private volatile @Nullable BooleanSupplier pendingCheck;

  /**
   * @param adapter with none, every call passes
   * @param check whether the adapter fits the app's version of the client. It is put off until the
   *     first call to take over, so that an app with no such call never pays for it
   */
  Entrance(@Nullable Adapter adapter, @Nullable BooleanSupplier check) {
    this.adapter = adapter;
    this.pendingCheck = check;
  }

  boolean isOpen() {
    return adapter != null;
  }

  @Override
  public boolean test(Object self, @Nullable Object firstArgument) {
    Adapter current = adapter;
    try {
      return current != null && current.wants(self, firstArgument) && !Reentry.consume();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError bug) {
      report(bug);
      return false;
    }
  }

  @Override
  public @Nullable Object apply(String method, Object[] selfAndArguments) {
    Adapter current = adapter;
    Callable<?> takeover;
    try {
      takeover = current == null ? null : current.prepare(method, selfAndArguments);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError bug) {
      report(bug);
      return null;
    }
    try {
      return takeover != null && fits() ? takeover.call() : null;
    } catch (Exception forTheApp) {
      throw Adapter.rethrow(forTheApp);
    }
  }

  /** In a version that the adapter does not fit, a fault is no bug of ours. */
  private void report(Throwable bug) {
    if (fits()) {
      Log.fault(bug);
    }
  }

  /** Threads that race each check for themselves: loading classes under a lock could deadlock. */
  private boolean fits() {
    BooleanSupplier check = pendingCheck;
    if (check != null) {
      if (!check.getAsBoolean()) {
        adapter = null;
      }
      pendingCheck = null;
    }
    return isOpen();
  }
}
