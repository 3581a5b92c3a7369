package dev.breakwater.demo.mock;

import static io.netty.handler.ssl.ApplicationProtocolNames.HTTP_1_1;
import static io.netty.handler.ssl.ApplicationProtocolNames.HTTP_2;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2StreamFrameToHttpObjectCodec;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolConfig.Protocol;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectedListenerFailureBehavior;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sets up a connection so that whole requests reach one handler, whatever the protocol. */
final class Protocols {
  private static final int MAX_BODY_BYTES = 128 << 20;
  private static final int MAX_STREAMS = 20_000;
  private static final int SNIFFED_BYTES = 4;
  private static final Map<Transport, SslContext> TLS = new ConcurrentHashMap<>();
  private static final ChannelHandler CLOSE_ON_ERROR = new CloseOnError();

  private final Transport transport;
  private final ChannelHandler requests;

  Protocols(Transport transport, ChannelHandler requests) {
    this.transport = transport;
    this.requests = requests;
    if (transport != Transport.PLAIN) {
      TLS.computeIfAbsent(transport, Protocols::tls);
    }
  }

  void install(Channel connection) {
    SslContext tls = TLS.get(transport);
    if (tls != null) {
      connection.pipeline().addLast(tls.newHandler(connection.alloc()));
    }
    connection.pipeline().addLast(new Sniffer(), CLOSE_ON_ERROR);
  }

  private static SslContext tls(Transport transport) {
    var offer =
        new ApplicationProtocolConfig(
            Protocol.ALPN,
            SelectorFailureBehavior.NO_ADVERTISE,
            SelectedListenerFailureBehavior.ACCEPT,
            transport == Transport.TLS_HTTP2 ? List.of(HTTP_2, HTTP_1_1) : List.of(HTTP_1_1));
    try {
      return SslContextBuilder.forServer(MockCertificate.keys())
          .applicationProtocolConfig(offer)
          .build();
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("The mock provider cannot set up TLS", e);
    }
  }

  private void speakHttp2(ChannelPipeline pipeline) {
    // Netty takes many resets for an attack; here they are the point.
    var codec =
        Http2FrameCodecBuilder.forServer()
            .initialSettings(Http2Settings.defaultSettings().maxConcurrentStreams(MAX_STREAMS))
            .decoderEnforceMaxRstFramesPerWindow(0, 0)
            .encoderEnforceMaxRstFramesPerWindow(0, 0)
            .gracefulShutdownTimeoutMillis(0)
            .build();
    var streams =
        new ChannelInitializer<Channel>() {
          @Override
          protected void initChannel(Channel stream) {
            speak(stream.pipeline(), new Http2StreamFrameToHttpObjectCodec(true));
            stream.pipeline().addLast(CLOSE_ON_ERROR);
          }
        };
    pipeline.addLast(codec, new Http2MultiplexHandler(streams));
  }

  private void speak(ChannelPipeline pipeline, ChannelHandler codec) {
    pipeline.addLast(codec, new HttpObjectAggregator(MAX_BODY_BYTES), requests);
  }

  /** HTTP/2 opens with a fixed preface, with or without TLS, so one look tells the protocol. */
  private final class Sniffer extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
      if (in.readableBytes() < SNIFFED_BYTES) {
        return;
      }
      ChannelPipeline pipeline = context.pipeline();
      pipeline.remove(CLOSE_ON_ERROR);
      ByteBuf preface = Http2CodecUtil.connectionPrefaceBuf();
      if (ByteBufUtil.equals(in, in.readerIndex(), preface, 0, SNIFFED_BYTES)) {
        speakHttp2(pipeline);
      } else {
        speak(pipeline, new HttpServerCodec());
      }
      pipeline.addLast(CLOSE_ON_ERROR).remove(this);
    }
  }

  /** Clients that vanish are routine here, and not worth a log line. */
  @ChannelHandler.Sharable
  private static final class CloseOnError extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var unused = context.close();
    }
  }
}
