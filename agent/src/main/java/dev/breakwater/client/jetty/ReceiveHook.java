package dev.breakwater.client.jetty;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.Reentry;
import dev.breakwater.client.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import org.eclipse.jetty.client.transport.HttpExchange;
import org.eclipse.jetty.client.transport.HttpReceiver;
import org.eclipse.jetty.client.transport.internal.HttpReceiverOverHTTP;
import org.eclipse.jetty.util.thread.SerializedInvoker;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an attempt that fails from destroying the response to some other call.
 *
 * <p>Jetty's HTTP/1.1 receiver calls listeners from inside its parsing, and clears its buffer
 * afterwards if the exchange has failed. But a listener that read the body has by then given that
 * buffer back to the pool, and another connection may have filled it. So an attempt's bytes are
 * parsed as a task of the receiver's own queue, as Jetty does with a response that follows hard on
 * another. Listeners then run after the parsing.
 */
public final class ReceiveHook implements Adapter {
  private final Field invoker = HttpReceiver.class.getDeclaredField("invoker");
  private final Method receive = HttpReceiverOverHTTP.class.getDeclaredMethod("receive");

  public ReceiveHook(Guard guard) throws ReflectiveOperationException {
    invoker.setAccessible(true);
    receive.setAccessible(true);
  }

  @Override
  public boolean wants(Object receiver, @Nullable Object none) {
    HttpExchange exchange = ((HttpReceiverOverHTTP) receiver).getHttpChannel().getHttpExchange();
    return exchange != null
        && exchange.getConversation().getAttribute(AttemptMark.ATTRIBUTE) != null;
  }

  @Override
  public Callable<?> prepare(String method, Object[] selfAndArguments)
      throws IllegalAccessException {
    Object receiver = selfAndArguments[0];
    SerializedInvoker queue = (SerializedInvoker) invoker.get(receiver);
    return () -> {
      queue.run(() -> receive(receiver));
      return true;
    };
  }

  private void receive(Object receiver) {
    Reflection.access(() -> Reentry.unhooked(() -> receive.invoke(receiver)));
  }
}
