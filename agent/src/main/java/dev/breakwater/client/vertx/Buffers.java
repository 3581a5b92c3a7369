package dev.breakwater.client.vertx;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Copies between Vert.x's buffers and the JDK's. */
final class Buffers {
  private Buffers() {}

  /** Takes a chunk that the app has written, in whichever type this version passes it. */
  static byte[] bytesOf(@Nullable Object chunk) {
    if (chunk instanceof ByteBuf buffer) {
      byte[] bytes = ByteBufUtil.getBytes(buffer);
      buffer.release();
      return bytes;
    }
    return chunk instanceof Buffer buffer ? buffer.getBytes() : new byte[0];
  }

  static Buffer of(ByteBuffer bytes) {
    // Vert.x takes the limit for the length.
    return Buffer.buffer(bytes.remaining()).setBytes(0, bytes.slice());
  }
}
