package dev.breakwater.client.apache4;

import dev.breakwater.client.DrainingContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.http.HttpEntity;
import org.apache.http.conn.EofSensorInputStream;
import org.apache.http.conn.EofSensorWatcher;
import org.apache.http.entity.HttpEntityWrapper;

/** A response's entity, whose bytes pass the agent. Like the client's own, closing drains it. */
final class GuardedEntity extends HttpEntityWrapper implements EofSensorWatcher {
  private final InputStream body;

  GuardedEntity(HttpEntity original, InputStream body) {
    super(original);
    this.body = body;
  }

  @Override
  public boolean isRepeatable() {
    return false;
  }

  @Override
  public InputStream getContent() {
    return new EofSensorInputStream(body, this);
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    try (body) {
      body.transferTo(out == null ? OutputStream.nullOutputStream() : out);
    }
  }

  @Override
  @SuppressWarnings("deprecation") // Old apps still call it.
  public void consumeContent() {
    DrainingContent.drainAndClose(body);
  }

  @Override
  public boolean eofDetected(InputStream wrapped) {
    return true;
  }

  @Override
  public boolean streamClosed(InputStream wrapped) {
    DrainingContent.drainAndClose(body);
    return false;
  }

  @Override
  public boolean streamAbort(InputStream wrapped) {
    return true;
  }
}
