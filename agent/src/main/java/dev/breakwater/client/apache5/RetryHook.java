package dev.breakwater.client.apache5;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import java.util.concurrent.Callable;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * Leads the agent's attempts past either client's own retry step. Declaring the body unrepeatable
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
    Object request = selfAndArguments[1];
    if (selfAndArguments[2] instanceof ExecChain.Scope scope && bypasses(scope.clientContext)) {
      ExecChain rest = (ExecChain) selfAndArguments[3];
      return () -> rest.proceed((ClassicHttpRequest) request, scope);
    }
    if (selfAndArguments[3] instanceof AsyncExecChain.Scope scope
        && bypasses(scope.clientContext)) {
      AsyncEntityProducer body = (AsyncEntityProducer) selfAndArguments[2];
      AsyncExecChain rest = (AsyncExecChain) selfAndArguments[4];
      return () -> {
        rest.proceed((HttpRequest) request, body, scope, (AsyncExecCallback) selfAndArguments[5]);
        return true;
      };
    }
    return null;
  }

  private static boolean bypasses(HttpContext context) {
    AttemptMark mark = Attempts.markIn(context);
    return mark != null && !mark.keepsClientRetries();
  }
}
