package dev.breakwater.call;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that all held requests and answers may take together. */
final class BufferBudget {
  private final long limit;
  private final AtomicLong used = new AtomicLong();

  BufferBudget(long limit) {
    this.limit = limit;
  }

  /** Counts the bytes in any case, and returns whether they fit. */
  boolean take(long bytes) {
    return used.addAndGet(bytes) <= limit;
  }

  boolean hasRoomFor(long bytes) {
    return bytes <= limit - used.get();
  }

  void giveBack(long bytes) {
    used.addAndGet(-bytes);
  }

  long used() {
    return used.get();
  }
}
