package dev.breakwater.apps;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Sockets without Nagle's delay, which on loopback can add 40 ms to a large request. */
final class EagerSockets extends SocketFactory {
  @Override
  public Socket createSocket() throws IOException {
    return eager(new Socket());
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return eager(new Socket(host, port));
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return eager(new Socket(host, port));
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort)
      throws IOException {
    return eager(new Socket(host, port, local, localPort));
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
      throws IOException {
    return eager(new Socket(host, port, local, localPort));
  }

  private static Socket eager(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    return socket;
  }
}
