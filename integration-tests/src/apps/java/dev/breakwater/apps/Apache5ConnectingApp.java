package dev.breakwater.apps;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.nio.entity.StringAsyncEntityConsumer;
import org.apache.hc.core5.http.nio.ssl.BasicClientTlsStrategy;
import org.apache.hc.core5.http.nio.support.AsyncRequestBuilder;
import org.apache.hc.core5.http.nio.support.BasicResponseConsumer;
import org.apache.hc.core5.net.NamedEndpoint;
import org.apache.hc.core5.reactor.ssl.TransportSecurityLayer;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * Cancels one call while it waits for the pool, and another while it connects. Then it prints how
 * many calls the first left in the queue, and stays alive.
 */
public final class Apache5ConnectingApp {
  private Apache5ConnectingApp() {}

  public static void main(String[] arguments) throws Exception {
    HttpHost host = HttpHost.create(arguments[0]);
    var handshake = new HeldHandshake();
    var pool = new PoolingAsyncClientConnectionManager(scheme -> handshake);
    pool.setDefaultMaxPerRoute(1);
    var client = HttpAsyncClients.custom().setConnectionManager(pool).build();
    client.start();
    var onlySlot = pool.lease("app", new HttpRoute(host), null, Timeout.DISABLED, null).get();

    new Call(client, host).cancel();
    var connecting = new Call(client, host);
    pool.closeExpired(); // Only now does the pool stop counting a cancelled lease.
    int queued = pool.getTotalStats().getPending();
    pool.release(onlySlot, null, TimeValue.ZERO_MILLISECONDS);
    Runnable finishHandshake = handshake.begun.get();
    connecting.cancel();
    finishHandshake.run();

    System.out.println(queued - 1);
    Thread.currentThread().join();
  }

  /** Stands in for TLS, and leaves the connection plain. */
  private static final class HeldHandshake extends BasicClientTlsStrategy {
    final CompletableFuture<Runnable> begun = new CompletableFuture<>();

    @Override
    public void upgrade(
        TransportSecurityLayer session,
        NamedEndpoint endpoint,
        Object attachment,
        Timeout timeout,
        FutureCallback<TransportSecurityLayer> callback) {
      begun.complete(() -> callback.completed(session));
    }
  }

  private static final class Call {
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final Future<?> result;

    Call(CloseableHttpAsyncClient client, HttpHost host) {
      var request = AsyncRequestBuilder.get(host + "/v1/models").build();
      var consumer =
          new BasicResponseConsumer<>(new StringAsyncEntityConsumer()) {
            @Override
            public void releaseResources() {
              released.complete(true);
            }
          };
      result = client.execute(request, consumer, null);
    }

    void cancel() {
      result.cancel(true);
      released.join();
    }
  }
}
