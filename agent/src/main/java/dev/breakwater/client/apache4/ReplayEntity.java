package dev.breakwater.client.apache4;

import dev.breakwater.client.WrittenBody;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.http.HttpEntity;
import org.apache.http.entity.HttpEntityWrapper;
import org.jspecify.annotations.Nullable;

/** A captured body that in all else looks like the app's entity. */
final class ReplayEntity extends HttpEntityWrapper {
  private final WrittenBody.Writer content;
  private final byte @Nullable [] bytes;
  private final long length;

  private ReplayEntity(
      HttpEntity original, WrittenBody.Writer content, byte @Nullable [] bytes, long length) {
    super(original);
    this.content = content;
    this.bytes = bytes;
    this.length = length;
  }

  static @Nullable HttpEntity of(@Nullable HttpEntity original, byte[] bytes, boolean rewritten) {
    return original == null
        ? null
        : new ReplayEntity(
            original,
            out -> out.write(bytes),
            bytes,
            rewritten ? bytes.length : original.getContentLength());
  }

  static HttpEntity once(HttpEntity original, WrittenBody.Writer content) {
    return new ReplayEntity(original, content, null, original.getContentLength());
  }

  @Override
  public boolean isRepeatable() {
    return bytes != null && super.isRepeatable();
  }

  @Override
  public long getContentLength() {
    return length;
  }

  @Override
  public InputStream getContent() {
    if (bytes == null) {
      throw new UnsupportedOperationException("A body over limit.max-replay-body is only written");
    }
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    content.writeTo(out);
  }
}
