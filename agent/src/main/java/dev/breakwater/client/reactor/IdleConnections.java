package dev.breakwater.client.reactor;

import dev.breakwater.http.Url;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.client.HttpClientConfig;

/**
 * Guesses which connection the client's pool will lend next, so that a stand-in can live on its
 * event loop. On any other, a call wakes a second thread on its way out and again on its way back,
 * which costs more than all else that the agent does. A wrong guess costs only that.
 *
 * <p>A connection is offered once for each time it comes back. New connections open on their
 * stand-in's loop, so calls that all took the same guess would crowd onto one thread.
 */
final class IdleConnections {
  private static final int MOST_POOLS = 256;
  private static final int MOST_CONNECTIONS = 512;

  /** It names the app's provider by a number, and so does not keep it alive. */
  private record Pool(Url origin, int provider) {}

  private final Map<Pool, Deque<WeakReference<Channel>>> idle =
      new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Pool, Deque<WeakReference<Channel>>> eldest) {
          return size() > MOST_POOLS;
        }
      };

  /** One call's turn at the pool. */
  final class Turn {
    private final HttpClientConfig config;
    private final Pool pool;
    private final AtomicBoolean over = new AtomicBoolean();
    private volatile @Nullable Channel guess;

    private Turn(HttpClientConfig config, Url origin) {
      this.config = config;
      this.pool = new Pool(origin, System.identityHashCode(config.connectionProvider()));
    }

    /** One of the client's loops: that of the connection that is idle longest, if there is one. */
    EventLoop begin() {
      EventLoopGroup loops = config.loopResources().onClient(config.isPreferNative());
      Channel likely = take(pool);
      guess = likely;
      if (likely != null) {
        for (EventExecutor loop : loops) {
          if (loop.equals(likely.eventLoop())) {
            return likely.eventLoop();
          }
        }
      }
      return loops.next();
    }

    /** A response has ended on this connection or HTTP/2 stream. Retries add no second offer. */
    void end(Channel used) {
      if (!over.getAndSet(true)) {
        offer(pool, used.parent() == null ? used : used.parent(), guess);
      }
    }
  }

  Turn turnOf(HttpClientConfig config, Url origin) {
    return new Turn(config, origin);
  }

  private synchronized void offer(Pool pool, Channel used, @Nullable Channel guess) {
    var connections = idle.computeIfAbsent(pool, first -> new ArrayDeque<>());
    if (guess != null && !guess.equals(used)) {
      // If the pool lent one that we knew, our order is wrong. Else the guess's turn is yet to
      // come.
      boolean known = connections.removeIf(other -> other.refersTo(used));
      if (!known && connections.stream().noneMatch(other -> other.refersTo(guess))) {
        connections.addFirst(new WeakReference<>(guess));
      }
    }
    connections.add(new WeakReference<>(used));
    while (connections.size() > MOST_CONNECTIONS) {
      connections.removeFirst();
    }
  }

  private synchronized @Nullable Channel take(Pool pool) {
    Deque<WeakReference<Channel>> connections = idle.get(pool);
    while (connections != null && !connections.isEmpty()) {
      Channel connection = connections.remove().get();
      if (connection != null && connection.isOpen()) {
        return connection;
      }
    }
    return null;
  }
}
