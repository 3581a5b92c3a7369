package dev.breakwater.client.okhttp;

import dev.breakwater.client.WrittenBody;
import java.io.IOException;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** The body of one attempt. */
final class ReplayBody extends RequestBody {
  private final @Nullable MediaType type;
  private final long length;
  private final boolean oneShot;
  private final WrittenBody.Writer content;
  private volatile boolean aborted;

  ReplayBody(@Nullable MediaType type, long length, boolean oneShot, WrittenBody.Writer content) {
    this.type = type;
    this.length = length;
    this.oneShot = oneShot;
    this.content = content;
  }

  /** Keeps OkHttp from sending it, or from sending it again on another connection. */
  void abort() {
    aborted = true;
  }

  @Override
  public @Nullable MediaType contentType() {
    return type;
  }

  @Override
  public long contentLength() {
    return length;
  }

  @Override
  public boolean isOneShot() {
    return oneShot || aborted;
  }

  @Override
  public void writeTo(BufferedSink sink) throws IOException {
    if (aborted) {
      throw new IOException("The attempt was aborted");
    }
    content.writeTo(sink.outputStream());
  }
}
