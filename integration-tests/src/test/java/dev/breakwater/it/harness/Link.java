package dev.breakwater.it.harness;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.it.puppet.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The test's end of the wire: sends commands to a puppet and waits for their results. */
final class Link implements AutoCloseable {
  private final Socket socket;
  private final Wire wire;
  private final Map<Integer, CompletableFuture<Wire.Result>> pending = new ConcurrentHashMap<>();
  private final CompletableFuture<Wire.Result> hungUp = new CompletableFuture<>();
  private final AtomicInteger numbers = new AtomicInteger();

  private Link(Socket socket) throws IOException {
    this.socket = socket;
    this.wire = new Wire(socket);
  }

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  static Link accept(ServerSocket server, Fork fork) throws IOException {
    server.setSoTimeout(200);
    Socket socket =
        Patience.await("the puppet to connect")
            .failFast(() -> failIfEnded(fork))
            .ignoreException(SocketTimeoutException.class)
            .until(server::accept, accepted -> accepted != null);
    var link = new Link(socket);
    var reader = new Thread(link::readResults, "puppet-results");
    reader.setDaemon(true);
    reader.start();
    return link;
  }

  /** Runs a method of {@link dev.breakwater.it.puppet.Controls} in the puppet. */
  Object ask(String method, List<Object> arguments, Duration limit) {
    int number = numbers.incrementAndGet();
    var answer = new CompletableFuture<Wire.Result>();
    pending.put(number, answer);
    try {
      wire.send(new Wire.Command(number, method, arguments));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Wire.Result result =
        answer
            .applyToEither(hungUp, either -> either)
            .completeOnTimeout(null, limit.toMillis(), MILLISECONDS)
            .join();
    if (result == null) {
      String cause = hungUp.isDone() ? "the puppet is gone" : "no result in " + limit;
      throw new AssertionError(method + arguments + ": " + cause);
    }
    if (result.failure() != null) {
      throw new IllegalStateException(method + arguments + " failed: " + result.failure());
    }
    return result.value();
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readResults() {
    try {
      Wire.Result result;
      while ((result = wire.receive(Wire.Result.class)) != null) {
        pending.remove(result.number()).complete(result);
      }
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("The puppet sent a class that is not the JDK's", e);
    } finally {
      hungUp.complete(null);
    }
  }

  private static void failIfEnded(Fork fork) {
    if (!fork.process().isAlive()) {
      throw new AssertionError("Ended at once: " + fork);
    }
  }
}
