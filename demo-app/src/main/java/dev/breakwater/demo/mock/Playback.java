package dev.breakwater.demo.mock;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.breakwater.demo.mock.Reply.Gate;
import dev.breakwater.demo.mock.Reply.Pause;
import dev.breakwater.demo.mock.Reply.Piece;
import dev.breakwater.demo.mock.Reply.Repeat;
import dev.breakwater.demo.mock.Reply.Signal;
import dev.breakwater.demo.mock.Reply.Step;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http2.DefaultHttp2ResetFrame;
import io.netty.handler.codec.http2.Http2Error;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Plays one reply on a connection or HTTP/2 stream, always on its event loop. */
// A failed write closes the channel, and the one listener on that close deals with it.
@SuppressWarnings("FutureReturnValueIgnored")
final class Playback {
  private final Channel channel;
  private final Received request;
  private final Reply reply;
  private final Iterator<Step> steps;
  private final ChannelFutureListener onDisconnect;
  private final ByteArrayOutputStream compressed = new ByteArrayOutputStream(0);
  private @Nullable GZIPOutputStream gzip;

  Playback(Channel channel, Received request, Reply reply, Runnable countDisconnect) {
    this.channel = channel;
    this.request = request;
    this.reply = reply;
    this.steps = reply.steps().iterator();
    this.onDisconnect =
        closed -> {
          countDisconnect.run();
          request.markDisconnected();
        };
  }

  void start() {
    channel.closeFuture().addListener(onDisconnect);
    play();
  }

  private void play() {
    while (channel.isActive()) {
      if (!steps.hasNext()) {
        end();
        return;
      }
      Step step = steps.next();
      if (step == Signal.HEAD) {
        writeHead();
      } else if (step instanceof Piece piece) {
        write(piece);
      } else {
        leaveOff(step);
        return;
      }
    }
  }

  private void leaveOff(Step step) {
    if (step instanceof Pause pause) {
      channel.flush();
      later(pause.length(), this::play);
    } else if (step instanceof Gate gate) {
      channel.flush();
      gate.opened().thenRunAsync(this::play, channel.eventLoop());
    } else if (step instanceof Repeat repeat) {
      repeat(repeat);
    } else if (step == Signal.END_AND_CLOSE) {
      end().addListener(written -> connection().close());
    } else {
      finished();
      channel.flush();
      if (step == Signal.RESET) {
        // HTTP/2 writes at the end of a read, and a reset would overtake what is still queued.
        channel.eventLoop().execute(this::reset);
      } else {
        connection().close();
      }
    }
  }

  private void writeHead() {
    var head =
        new DefaultHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(reply.statusCode()));
    reply.headers().forEach(head.headers()::set);
    if (!HttpUtil.isContentLengthSet(head)) {
      HttpUtil.setTransferEncodingChunked(head, true);
    }
    channel.write(head);
  }

  private ChannelFuture write(Piece piece) {
    byte[] bytes = encode(piece.bytes(), false);
    return channel.write(new DefaultHttpContent(Unpooled.wrappedBuffer(bytes)));
  }

  private void repeat(Repeat repeat) {
    write(repeat.piece())
        .addListener(
            written -> {
              if (written.isSuccess()) {
                later(repeat.interval(), () -> repeat(repeat));
              }
            });
    channel.flush();
  }

  private ChannelFuture end() {
    finished();
    byte[] trailer = encode(new byte[0], true);
    return channel.writeAndFlush(new DefaultLastHttpContent(Unpooled.wrappedBuffer(trailer)));
  }

  private void reset() {
    if (request.http2()) {
      channel.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.INTERNAL_ERROR));
    } else if (channel.isActive()) {
      channel.config().setOption(ChannelOption.SO_LINGER, 0);
      // From the front of the pipeline, so that TLS sends no polite goodbye first.
      channel.pipeline().firstContext().close();
    }
  }

  private void finished() {
    channel.closeFuture().removeListener(onDisconnect);
  }

  private Channel connection() {
    return request.http2() ? channel.parent() : channel;
  }

  private void later(Duration delay, Runnable task) {
    channel.eventLoop().schedule(task, delay.toNanos(), NANOSECONDS);
  }

  private byte[] encode(byte[] bytes, boolean last) {
    if (!"gzip".equals(reply.headers().get("content-encoding"))) {
      return bytes;
    }
    try {
      if (gzip == null) {
        gzip = new GZIPOutputStream(compressed, true);
      }
      gzip.write(bytes);
      if (last) {
        gzip.close();
      } else {
        gzip.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] encoded = compressed.toByteArray();
    compressed.reset();
    return encoded;
  }
}
