package dev.breakwater.it.puppet;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;
import java.util.List;

/** The loopback link between a test and its puppet. Commands overlap, so each has a number. */
public final class Wire {
  public record Command(int number, String method, List<Object> arguments)
      implements Serializable {}

  public record Result(int number, Object value, Failure failure) implements Serializable {}

  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  public Wire(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    out.flush();
    in = new ObjectInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  public synchronized void send(Serializable message) throws IOException {
    out.writeObject(message);
    out.reset();
    out.flush();
  }

  /** The next message, or null once the other side has gone. */
  public <T> T receive(Class<T> type) throws ClassNotFoundException {
    try {
      return type.cast(in.readObject());
    } catch (IOException closed) {
      return null;
    }
  }
}
