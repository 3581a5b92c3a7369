package dev.breakwater.demo.mock;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http2.Http2StreamChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/**
 * An AI provider on a loopback port, healthy until told otherwise. All mocks of a JVM share two
 * daemon threads, so one costs little more than its socket.
 */
public final class MockProvider implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final int BACKLOG = 16_384;
  private static final EventLoopGroup LOOPS =
      new MultiThreadIoEventLoopGroup(
          2, new DefaultThreadFactory("mock-provider", true), NioIoHandler.newFactory());

  private record Rule(Predicate<Received> matches, Behaviour behaviour) {}

  private final Transport transport;
  private final Channel listener;
  private final ChannelGroup connections = new DefaultChannelGroup(LOOPS.next(), true);
  private final Deque<Rule> rules = new ConcurrentLinkedDeque<>();
  private final Queue<Received> requests = new ConcurrentLinkedQueue<>();
  private final LongAdder requestCount = new LongAdder();
  private final LongAdder connectionCount = new LongAdder();
  private final LongAdder disconnectCount = new LongAdder();
  private volatile boolean recording = true;

  private MockProvider(Transport transport) {
    this.transport = transport;
    var protocols = new Protocols(transport, new Requests());
    var accept =
        new ChannelInitializer<Channel>() {
          @Override
          protected void initChannel(Channel connection) {
            connectionCount.increment();
            connections.add(connection);
            protocols.install(connection);
          }
        };
    this.listener =
        new ServerBootstrap()
            .group(LOOPS)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, BACKLOG)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(accept)
            .bind(HOST, 0)
            .syncUninterruptibly()
            .channel();
  }

  public static MockProvider start() {
    return start(Transport.PLAIN);
  }

  public static MockProvider start(Transport transport) {
    return new MockProvider(transport);
  }

  /** The origin, such as {@code http://127.0.0.1:40123}. */
  public String url() {
    return (transport == Transport.PLAIN ? "http://" : "https://") + authority();
  }

  /** Host and port, as the {@code hosts} setting takes them. */
  public String authority() {
    return HOST + ":" + ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Sets the behaviour for the requests that match. The newest matching rule wins. */
  public MockProvider behave(Predicate<Received> matches, Behaviour behaviour) {
    rules.addFirst(new Rule(matches, behaviour));
    return this;
  }

  public MockProvider behave(Behaviour behaviour) {
    return behave(request -> true, behaviour);
  }

  /** Plays the replies in order, and from then on the last one. */
  public MockProvider script(Reply... replies) {
    return behave(Behaviour.script(replies));
  }

  public MockProvider scriptModel(String model, Reply... replies) {
    return behave(request -> request.model().equals(model), Behaviour.script(replies));
  }

  public MockProvider scriptPath(String path, Reply... replies) {
    return behave(request -> request.path().equals(path), Behaviour.script(replies));
  }

  /** Stops keeping requests, for load. They are still counted. */
  public MockProvider withoutRecording() {
    recording = false;
    return this;
  }

  public List<Received> requests() {
    return List.copyOf(requests);
  }

  public List<Received> requests(String model) {
    return requests.stream().filter(request -> request.model().equals(model)).toList();
  }

  public long requestCount() {
    return requestCount.sum();
  }

  /** How many connections were ever accepted. */
  public long connectionCount() {
    return connectionCount.sum();
  }

  public int openConnections() {
    return connections.size();
  }

  /** How many replies were cut off by the client. */
  public long disconnectCount() {
    return disconnectCount.sum();
  }

  /** Drops every connection and refuses new ones. */
  @Override
  public void close() {
    listener.close().syncUninterruptibly();
    connections.close().awaitUninterruptibly();
  }

  private Reply replyTo(Received request) {
    for (Rule rule : rules) {
      if (rule.matches().test(request)) {
        return rule.behaviour().reply(request);
      }
    }
    return Behaviour.healthy().reply(request);
  }

  @ChannelHandler.Sharable
  private final class Requests extends SimpleChannelInboundHandler<FullHttpRequest> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest message) {
      Channel channel = context.channel();
      if (message.decoderResult().isFailure()) {
        var unused = channel.close();
        return;
      }
      var request = new Received(message, channel instanceof Http2StreamChannel);
      Reply reply;
      try {
        reply = replyTo(request);
      } catch (RuntimeException e) {
        // A status that nobody retries, so that a faulty script cannot pass for a faulty provider.
        reply = Reply.status(418).body("The mock's behaviour failed: " + e);
      }
      requestCount.increment();
      if (recording) {
        requests.add(request);
      }
      new Playback(channel, request, reply, disconnectCount::increment).start();
    }
  }
}
