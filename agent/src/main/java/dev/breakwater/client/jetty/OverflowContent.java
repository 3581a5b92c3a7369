package dev.breakwater.client.jetty;

import java.nio.ByteBuffer;
import java.util.List;
import org.eclipse.jetty.client.Request;

/** A body that outgrew the limit while it was read: what was held, and then the rest. */
final class OverflowContent extends PublishedSource<ByteBuffer> implements Request.Content {
  private final Request.Content original;

  OverflowContent(Request.Content original) {
    super(List::of, end -> {});
    this.original = original;
  }

  @Override
  public String getContentType() {
    return original.getContentType();
  }

  @Override
  public long getLength() {
    return original.getLength();
  }
}
