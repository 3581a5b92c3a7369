package dev.breakwater.client.apache5;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import java.util.concurrent.Callable;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * Leads the agent's attempts past the client's own retry step. Declaring the body unrepeatable
 * would do that too, but would also stop redirects and authentication.
 */
public final class RetryHook implements Adapter {

  public RetryHook(Guard guard) {}

  /** Only the context can tell. */
  @Override
  public boolean wants(Object step, @Nullable Object request) {
    return true;
  }

  @Override
  public @Nullable Callable<?> prepare(String method, Object[] selfAndArguments) {
    if (selfAndArguments[2] instanceof ExecChain.Scope scope && bypasses(scope.clientContext)) {
      ExecChain rest = (ExecChain) selfAndArguments[3];
      return () -> rest.proceed((ClassicHttpRequest) selfAndArguments[1], scope);
    }
    return null;
  }

  private static boolean bypasses(HttpContext context) {
    AttemptMark mark = Translation.markIn(context);
    return mark != null && !mark.keepsClientRetries();
  }
}
