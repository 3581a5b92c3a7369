package dev.breakwater.client.urlconnection;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Skips the step that adds the JVM-wide cookies, where the attempt is a foreign one. */
public final class CookieHook implements Adapter {

  public CookieHook(Guard guard) {}

  @Override
  public boolean wants(Object connection, @Nullable Object none) {
    AttemptMark mark = AttemptMark.onThisThread();
    return mark != null && mark.isForeign();
  }

  @Override
  public Callable<?> prepare(String method, Object[] selfAndArguments) {
    return () -> true;
  }
}
