package dev.breakwater.client.reactor;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.LastHttpContent;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/** Plays an answer's body into the stand-in, a piece for each read, as a socket would. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing the stand-in cannot fail.
final class ResponseFeed implements Flow.Subscriber<List<ByteBuffer>> {
  private final Channel channel;
  private final Executor loop;
  private final Mono<HttpHeaders> trailers;
  private Flow.@Nullable Subscription subscription;
  private boolean asked;

  ResponseFeed(Channel channel, Executor loop, Mono<HttpHeaders> trailers) {
    this.channel = channel;
    this.loop = loop;
    this.trailers = trailers;
  }

  void read() {
    if (subscription != null && !asked) {
      asked = true;
      subscription.request(1);
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription granted) {
    loop.execute(
        () -> {
          subscription = granted;
          channel.closeFuture().addListener(closed -> granted.cancel());
          if (channel.isOpen()) {
            read();
          }
        });
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    whileOpen(
        () -> {
          asked = false;
          for (ByteBuffer buffer : buffers) {
            if (buffer.hasRemaining()) {
              var content = new DefaultHttpContent(Unpooled.wrappedBuffer(buffer));
              channel.pipeline().fireChannelRead(content);
            }
          }
          channel.pipeline().fireChannelReadComplete();
        });
  }

  @Override
  public void onComplete() {
    whileOpen(
        () -> {
          LastHttpContent last = new DefaultLastHttpContent(Unpooled.EMPTY_BUFFER);
          // They come with the end of the body, so they are there now or never.
          trailers.subscribe(last.trailingHeaders()::add, absent -> {}).dispose();
          channel.pipeline().fireChannelRead(last);
        });
  }

  @Override
  public void onError(Throwable cause) {
    whileOpen(
        () -> {
          channel.pipeline().fireExceptionCaught(cause);
          // Unbound, the response does not take the close for a second failure.
          Connection bare = () -> channel;
          bare.bind();
          channel.close();
        });
  }

  private void whileOpen(Runnable task) {
    loop.execute(
        () -> {
          if (channel.isOpen()) {
            task.run();
          }
        });
  }
}
