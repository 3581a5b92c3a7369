package dev.breakwater.client.reactor;

import dev.breakwater.client.PublishedBody;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufHolder;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.FileRegion;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.Flow;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Publishes what the app writes to the stand-in, to a subscriber that asks for one piece at a time.
 * A write completes only once it has been taken, which holds the app back as a socket would.
 */
final class RequestTap implements Flow.Subscription {
  private static final int LARGEST_PIECE = 64 * 1024;

  private final Channel channel;
  private final Function<HttpRequest, Flow.Subscriber<ByteBuffer>> onHead;
  private Flow.@Nullable Subscriber<ByteBuffer> body;
  private boolean wanted;
  private boolean over;

  RequestTap(Channel channel, Function<HttpRequest, Flow.Subscriber<ByteBuffer>> onHead) {
    this.channel = channel;
    this.onHead = onHead;
  }

  void take(ChannelOutboundBuffer messages) throws IOException {
    for (Object message = messages.current(); message != null; message = messages.current()) {
      if (body == null) {
        body = onHead.apply((HttpRequest) message);
        body.onSubscribe(this);
      } else if (over || remaining(message) == 0) {
        boolean last = !over && message instanceof LastHttpContent;
        over |= last;
        messages.remove();
        if (last) {
          body.onComplete();
        }
      } else if (wanted) {
        wanted = false;
        body.onNext(nextPiece(message));
      } else {
        return;
      }
    }
  }

  /** Fails a body that is not yet whole. */
  void breakOff() {
    if (body != null && !over) {
      over = true;
      body.onError(new ClosedChannelException());
    }
  }

  @Override
  public void request(long count) {
    if (channel.eventLoop().inEventLoop()) {
      wanted = true;
      channel.unsafe().flush();
    } else {
      channel.eventLoop().execute(() -> request(count));
    }
  }

  /** The attempt's response or failure follows, and ends the stand-in with its writes. */
  @Override
  public void cancel() {}

  private static long remaining(Object message) {
    if (message instanceof FileRegion file) {
      return file.count() - file.transferred();
    }
    boolean headOnly = message instanceof HttpRequest && !(message instanceof ByteBufHolder);
    return headOnly ? 0 : bytesOf(message).readableBytes();
  }

  private static ByteBuf bytesOf(Object message) {
    return message instanceof ByteBufHolder holder ? holder.content() : (ByteBuf) message;
  }

  private ByteBuffer nextPiece(Object message) throws IOException {
    int size = (int) Math.min(remaining(message), LARGEST_PIECE);
    if (message instanceof FileRegion file) {
      ByteBuffer piece = ByteBuffer.allocate(size);
      file.transferTo(new Filling(piece), file.transferred());
      return piece.flip();
    }
    ByteBuf piece = bytesOf(message).readSlice(size);
    // The app's buffer is released after the write, and only a capture has copied it by then.
    boolean capturing = body instanceof PublishedBody capture && !capture.captured().isDone();
    return capturing ? piece.nioBuffer() : ByteBuffer.wrap(ByteBufUtil.getBytes(piece));
  }

  private record Filling(ByteBuffer piece) implements WritableByteChannel {
    @Override
    public int write(ByteBuffer bytes) {
      int count = Math.min(bytes.remaining(), piece.remaining());
      piece.put(bytes.slice(bytes.position(), count));
      bytes.position(bytes.position() + count);
      return count;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
