package dev.breakwater.weave;

import dev.breakwater.client.Adapter;
import dev.breakwater.client.Reentry;
import dev.breakwater.log.Log;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Where woven code meets an adapter. Until the adapter takes a call over, no fault gets out. */
final class Entrance implements BiPredicate<Object, Object>, BiFunction<String, Object[], Object> {
  private final @Nullable Adapter adapter;

  /** With no adapter, every call passes. */
  Entrance(@Nullable Adapter adapter) {
    this.adapter = adapter;
  }

  @Override
  public boolean test(Object self, @Nullable Object firstArgument) {
    try {
      return adapter != null && adapter.wants(self, firstArgument) && !Reentry.consume();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError bug) {
      Log.fault(bug);
      return false;
    }
  }

  @Override
  public @Nullable Object apply(String method, Object[] selfAndArguments) {
    Callable<?> takeover;
    try {
      takeover = adapter == null ? null : adapter.prepare(method, selfAndArguments);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError bug) {
      Log.fault(bug);
      return null;
    }
    try {
      return takeover == null ? null : takeover.call();
    } catch (Exception forTheApp) {
      throw Adapter.rethrow(forTheApp);
    }
  }
}
