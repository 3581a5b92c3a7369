package dev.breakwater.client.apache5;

import dev.breakwater.call.Relay;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.jspecify.annotations.Nullable;

/** A captured body that in all else looks like the app's producer. Releasing it rewinds it. */
final class ReplayProducer implements AsyncEntityProducer {
  private final AsyncEntityProducer original;
  private final Supplier<Flow.Publisher<ByteBuffer>> content;
  private final long length;
  private final boolean repeatable;
  private volatile @Nullable Pass pass;

  private ReplayProducer(
      AsyncEntityProducer original,
      Supplier<Flow.Publisher<ByteBuffer>> content,
      long length,
      boolean repeatable) {
    this.original = original;
    this.content = content;
    this.length = length;
    this.repeatable = repeatable;
  }

  static @Nullable AsyncEntityProducer of(
      @Nullable AsyncEntityProducer original, byte[] bytes, boolean rewritten) {
    return original == null
        ? null
        : new ReplayProducer(
            original,
            () -> Relay.of(List.of(ByteBuffer.wrap(bytes))),
            rewritten ? bytes.length : original.getContentLength(),
            original.isRepeatable());
  }

  static AsyncEntityProducer once(AsyncEntityProducer original, Flow.Publisher<ByteBuffer> body) {
    return new ReplayProducer(original, () -> body, original.getContentLength(), false);
  }

  @Override
  public int available() {
    Pass current = pass;
    return current == null || current.hasNews() ? 1 : 0;
  }

  @Override
  public void produce(DataStreamChannel channel) throws IOException {
    Pass current = pass;
    if (current == null) {
      current = new Pass(channel);
      pass = current;
      content.get().subscribe(current);
    }
    current.produce();
  }

  @Override
  public void releaseResources() {
    Pass current = pass;
    pass = null;
    if (current != null) {
      current.cancel();
    }
  }

  @Override
  public void failed(Exception cause) {
    releaseResources();
  }

  @Override
  public boolean isRepeatable() {
    return repeatable;
  }

  @Override
  public long getContentLength() {
    return length;
  }

  @Override
  public String getContentType() {
    return original.getContentType();
  }

  @Override
  public String getContentEncoding() {
    return original.getContentEncoding();
  }

  @Override
  public boolean isChunked() {
    return original.isChunked();
  }

  @Override
  public Set<String> getTrailerNames() {
    return original.getTrailerNames();
  }

  /** One writing of the body to one connection. */
  private static final class Pass implements Flow.Subscriber<ByteBuffer> {
    private final DataStreamChannel channel;
    private volatile Flow.@Nullable Subscription subscription;
    private volatile @Nullable ByteBuffer piece;
    private volatile @Nullable Throwable failure;
    private volatile boolean complete;
    private volatile boolean ended;

    Pass(DataStreamChannel channel) {
      this.channel = channel;
    }

    boolean hasNews() {
      return !ended && (piece != null || complete || failure != null);
    }

    void produce() throws IOException {
      for (ByteBuffer next = piece; next != null; next = piece) {
        channel.write(next);
        if (next.hasRemaining()) {
          return;
        }
        piece = null;
        askForMore();
      }
      if (failure != null) {
        throw failure instanceof IOException own ? own : new IOException(failure);
      }
      if (complete && piece == null && !ended) {
        ended = true;
        channel.endStream();
      }
    }

    void cancel() {
      Flow.Subscription live = subscription;
      if (live != null) {
        live.cancel();
      }
    }

    @Override
    public void onSubscribe(Flow.Subscription offered) {
      subscription = offered;
      askForMore();
    }

    @Override
    public void onNext(ByteBuffer bytes) {
      piece = bytes;
      channel.requestOutput();
    }

    @Override
    public void onError(Throwable cause) {
      failure = cause;
      channel.requestOutput();
    }

    @Override
    public void onComplete() {
      complete = true;
      channel.requestOutput();
    }

    private void askForMore() {
      Flow.Subscription live = subscription;
      if (live != null) {
        live.request(1);
      }
    }
  }
}
