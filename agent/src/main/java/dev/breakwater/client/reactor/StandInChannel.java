package dev.breakwater.client.reactor;

import io.netty.channel.AbstractChannel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DefaultSocketChannelConfig;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketChannelConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A channel with no socket, on one of the client's event loops, that carries HTTP messages. It is a
 * {@code SocketChannel} because the client takes any other kind for HTTP/3.
 */
final class StandInChannel extends AbstractChannel implements SocketChannel {
  private static final ChannelMetadata METADATA = new ChannelMetadata(false);

  /** Setting an option, as the channel's config does, would open a file descriptor. */
  private static final Socket NO_SOCKET =
      new Socket() {
        @Override
        public void setTcpNoDelay(boolean on) {}
      };

  /** The far end of the channel. It is called on the event loop. */
  interface Peer {
    /** Removes as much as it can take now. */
    void written(ChannelOutboundBuffer messages) throws IOException;

    void readWanted();
  }

  private final SocketChannelConfig config = new DefaultSocketChannelConfig(this, NO_SOCKET);
  private final Peer peer;
  private volatile InetSocketAddress local = InetSocketAddress.createUnresolved("localhost", 0);
  private volatile InetSocketAddress remote;
  private volatile boolean open = true;

  StandInChannel(InetSocketAddress remote, Peer peer) {
    super(null);
    this.remote = remote;
    this.peer = peer;
  }

  void takeAddresses(@Nullable SocketAddress realLocal, @Nullable SocketAddress realRemote) {
    if (realLocal instanceof InetSocketAddress from && realRemote instanceof InetSocketAddress to) {
      local = from;
      remote = to;
    }
  }

  @Override
  protected void doWrite(ChannelOutboundBuffer messages) throws IOException {
    peer.written(messages);
  }

  @Override
  protected void doBeginRead() {
    peer.readWanted();
  }

  @Override
  protected void doClose() {
    open = false;
  }

  @Override
  protected void doDisconnect() {
    doClose();
  }

  @Override
  protected void doBind(SocketAddress address) {
    throw new UnsupportedOperationException("The channel is bound already");
  }

  @Override
  protected AbstractUnsafe newUnsafe() {
    return new AbstractUnsafe() {
      @Override
      public void connect(SocketAddress to, SocketAddress from, ChannelPromise promise) {
        promise.tryFailure(new UnsupportedOperationException("The channel is connected already"));
      }
    };
  }

  @Override
  protected boolean isCompatible(EventLoop loop) {
    return true;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public boolean isActive() {
    return open;
  }

  @Override
  public SocketChannelConfig config() {
    return config;
  }

  @Override
  public ChannelMetadata metadata() {
    return METADATA;
  }

  @Override
  public @Nullable ServerSocketChannel parent() {
    return null;
  }

  @Override
  public InetSocketAddress localAddress() {
    return local;
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return remote;
  }

  @Override
  protected SocketAddress localAddress0() {
    return local;
  }

  @Override
  protected SocketAddress remoteAddress0() {
    return remote;
  }

  @Override
  public boolean isInputShutdown() {
    return !open;
  }

  @Override
  public ChannelFuture shutdownInput() {
    return close();
  }

  @Override
  public ChannelFuture shutdownInput(ChannelPromise promise) {
    return close(promise);
  }

  @Override
  public boolean isOutputShutdown() {
    return !open;
  }

  @Override
  public ChannelFuture shutdownOutput() {
    return close();
  }

  @Override
  public ChannelFuture shutdownOutput(ChannelPromise promise) {
    return close(promise);
  }

  @Override
  public boolean isShutdown() {
    return !open;
  }

  @Override
  public ChannelFuture shutdown() {
    return close();
  }

  @Override
  public ChannelFuture shutdown(ChannelPromise promise) {
    return close(promise);
  }
}
