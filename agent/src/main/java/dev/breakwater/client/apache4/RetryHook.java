package dev.breakwater.client.apache4;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import java.lang.reflect.Field;
import java.util.concurrent.Callable;
import org.apache.http.client.methods.HttpExecutionAware;
import org.apache.http.client.methods.HttpRequestWrapper;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.conn.routing.HttpRoute;
import org.apache.http.impl.execchain.ClientExecChain;
import org.apache.http.impl.execchain.RetryExec;
import org.apache.http.impl.execchain.ServiceUnavailableRetryExec;
import org.jspecify.annotations.Nullable;

/** Leads the agent's attempts past the client's two retry steps. */
public final class RetryHook implements Adapter {
  private final Field afterFailureRetry = nextStepOf(RetryExec.class);
  private final Field afterStatusRetry = nextStepOf(ServiceUnavailableRetryExec.class);

  public RetryHook(Guard guard) throws NoSuchFieldException {}

  /** Only the context can tell. */
  @Override
  public boolean wants(Object step, @Nullable Object route) {
    return true;
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments)
      throws IllegalAccessException {
    HttpClientContext context = (HttpClientContext) selfAndArguments[3];
    AttemptMark mark = Translation.markIn(context);
    if (mark == null || mark.keepsClientRetries()) {
      return null;
    }
    Object step = selfAndArguments[0];
    Field next = step instanceof RetryExec ? afterFailureRetry : afterStatusRetry;
    ClientExecChain rest = (ClientExecChain) next.get(step);
    return () ->
        rest.execute(
            (HttpRoute) selfAndArguments[1],
            (HttpRequestWrapper) selfAndArguments[2],
            context,
            (HttpExecutionAware) selfAndArguments[4]);
  }

  private static Field nextStepOf(Class<?> step) throws NoSuchFieldException {
    Field field = step.getDeclaredField("requestExecutor");
    field.setAccessible(true);
    return field;
  }
}
