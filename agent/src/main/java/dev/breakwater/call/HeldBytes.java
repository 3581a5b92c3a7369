package dev.breakwater.call;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A body being collected, in segments so that growing copies nothing. Not thread-safe. */
public final class HeldBytes {
  private static final int LARGEST_SEGMENT = 128 * 1024;

  private final List<ByteBuffer> segments = new ArrayList<>(2);
  private final BufferBudget budget;
  private final long limit;
  private final int expected;
  private long size;
  private long reserved;
  private boolean withinBudget = true;

  /** The expected size, if not negative, becomes that of the first segment. */
  HeldBytes(BufferBudget budget, long limit, long expected) {
    this.budget = budget;
    this.limit = limit;
    this.expected = (int) Math.max(0, Math.min(expected, limit));
  }

  /**
   * Copies the remaining bytes, and leaves the buffer's position alone.
   *
   * @return false if that took it past a limit. The bytes are kept, but no more should follow
   */
  public boolean append(ByteBuffer bytes) {
    int from = bytes.position();
    while (from < bytes.limit()) {
      ByteBuffer segment = segmentWithRoom(bytes.limit() - from);
      int count = Math.min(segment.remaining(), bytes.limit() - from);
      segment.put(segment.position(), bytes, from, count).position(segment.position() + count);
      from += count;
    }
    size += bytes.remaining();
    return withinBudget && size <= limit;
  }

  /**
   * As {@link #append}, for a buffer that nobody else has: a whole body is kept, and not copied.
   */
  public boolean adopt(ByteBuffer bytes) {
    boolean whole =
        size == 0
            && bytes.hasArray()
            && bytes.arrayOffset() == 0
            && bytes.remaining() == expected
            && expected == bytes.array().length;
    if (!whole) {
      return append(bytes);
    }
    add(bytes.duplicate().position(expected));
    size = expected;
    return withinBudget;
  }

  public long size() {
    return size;
  }

  /** Everything so far, without a copy. */
  public List<ByteBuffer> buffers() {
    List<ByteBuffer> filled = new ArrayList<>(segments.size());
    for (ByteBuffer segment : segments) {
      filled.add(segment.duplicate().flip());
    }
    return filled;
  }

  public void writeTo(OutputStream out) throws IOException {
    for (ByteBuffer segment : segments) {
      out.write(segment.array(), segment.arrayOffset(), segment.position());
    }
  }

  /** Everything so far, as one array that from now on is the only copy. */
  public byte[] toArray() {
    if (segments.size() != 1 || segments.get(0).hasRemaining()) {
      ByteBuffer whole = ByteBuffer.allocate((int) size);
      for (ByteBuffer segment : segments) {
        whole.put(segment.flip());
      }
      segments.clear();
      segments.add(whole);
    }
    return segments.get(0).array();
  }

  /** Stops counting these bytes against the shared budget. They stay readable. */
  public void release() {
    if (reserved > 0) {
      budget.giveBack(reserved);
      reserved = 0;
    }
  }

  /** Releases the bytes and forgets them. */
  void clear() {
    release();
    segments.clear();
    size = 0;
  }

  private ByteBuffer segmentWithRoom(int wanted) {
    if (segments.isEmpty() || !segments.get(segments.size() - 1).hasRemaining()) {
      int capacity = Math.max(wanted, size == 0 ? expected : (int) Math.min(size, LARGEST_SEGMENT));
      add(ByteBuffer.allocate(capacity));
    }
    return segments.get(segments.size() - 1);
  }

  private void add(ByteBuffer segment) {
    reserved += segment.capacity();
    withinBudget &= budget.take(segment.capacity());
    segments.add(segment);
  }
}
