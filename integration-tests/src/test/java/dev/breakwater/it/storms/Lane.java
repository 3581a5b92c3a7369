package dev.breakwater.it.storms;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.puppet.Wire;
import dev.breakwater.it.storms.app.Player;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;

/** A contender's JVM, which plays one run at a time. It ends when its socket closes. */
final class Lane implements AutoCloseable {
  private static final int START_MILLIS = 120_000;

  private final Fork fork;
  private final Socket socket;
  private final Wire wire;

  Lane(Contender contender, List<String> settings) throws IOException {
    try (var door = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      door.setSoTimeout(START_MILLIS);
      fork = contender.start(door.getLocalPort(), settings);
      try {
        socket = door.accept();
        wire = new Wire(socket);
      } catch (IOException e) {
        fork.close();
        throw new IOException("No word from " + fork, e);
      }
    }
  }

  Trace play(Run run) throws IOException, ClassNotFoundException {
    socket.setSoTimeout((int) (1000 * (run.storm.seconds() + Player.GRACE_SECONDS + 30)));
    wire.send(run.begin());
    Player.Results results = wire.receive(Player.Results.class);
    if (results == null) {
      throw new IOException("No results of " + run.storm.name + " from " + fork);
    }
    return run.finish(results.calls());
  }

  @Override
  public void close() throws IOException {
    fork.close();
    socket.close();
  }
}
