package dev.breakwater.client.urlconnection;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.config.Mode;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Where an attempt is written to a socket. Only here can the JDK be told not to resend it in
 * silence, and only here is there a way to end a blocked read.
 */
public final class WireHook implements Adapter {
  private final Class<?> wire = Class.forName("sun.net.www.http.HttpClient");
  private final Method setDoNotRetry = wire.getMethod("setDoNotRetry", boolean.class);
  private final Method isCachedConnection = wire.getMethod("isCachedConnection");
  private final Method closeServer = wire.getMethod("closeServer");
  private final Guard guard;

  public WireHook(Guard guard) throws ReflectiveOperationException {
    this.guard = guard;
  }

  @Override
  public boolean wants(Object connection, @Nullable Object head) {
    return AttemptMark.onThisThread() != null;
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments)
      throws ReflectiveOperationException {
    Object connection = selfAndArguments[0];
    AttemptMark mark = requireNonNull(AttemptMark.onThisThread());
    if (!mark.keepsClientRetries() || !resendHelps(connection)) {
      setDoNotRetry.invoke(connection, true);
    }
    mark.onDisconnect(() -> close(connection));
    return null;
  }

  /** It is how the JDK gets over an idle connection that the server has closed. */
  private boolean resendHelps(Object connection) throws ReflectiveOperationException {
    return guard.settings().mode() == Mode.OBSERVE
        || (boolean) isCachedConnection.invoke(connection);
  }

  private void close(Object connection) {
    try {
      setDoNotRetry.invoke(connection, true);
      closeServer.invoke(connection);
    } catch (ReflectiveOperationException unexpected) {
      throw new LinkageError("The JDK's connection cannot be closed", unexpected);
    }
  }
}
