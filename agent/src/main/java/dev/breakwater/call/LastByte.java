package dev.breakwater.call;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps back the last byte of a compressed stream whose encoding has ended before its answer has.
 * Once the JDK's GZIPInputStream has read a whole trailer it ignores any failure that follows, and
 * the cut answer would look whole. The byte is part of a checksum, so no output waits for it.
 */
final class LastByte {
  private @Nullable ByteBuffer kept;
  private boolean released;

  /** What the app may have now: the byte kept earlier, then these bytes, less one if asked. */
  List<ByteBuffer> pass(List<ByteBuffer> buffers, boolean keepOne) {
    boolean keep = keepOne && !released;
    if (kept == null && !keep) {
      return buffers;
    }
    List<ByteBuffer> passed = new ArrayList<>(buffers);
    if (kept != null) {
      passed.add(0, kept);
      kept = null;
    }
    passed.removeIf(buffer -> !buffer.hasRemaining());
    if (keep && !passed.isEmpty()) {
      ByteBuffer last = passed.remove(passed.size() - 1);
      kept = ByteBuffer.wrap(new byte[] {last.get(last.limit() - 1)});
      if (last.remaining() > 1) {
        passed.add(last.slice(last.position(), last.remaining() - 1));
      }
    }
    return passed;
  }

  /** The body has ended in a way that the app may take for whole. */
  void release() {
    released = true;
  }
}
