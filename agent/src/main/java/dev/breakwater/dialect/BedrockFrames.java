package dev.breakwater.dialect;

import dev.breakwater.dialect.wire.ByteSink;
import dev.breakwater.dialect.wire.FieldTree;
import dev.breakwater.dialect.wire.JsonScanner;
import dev.breakwater.dialect.wire.JsonValue;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;

/**
 * The framing of application/vnd.amazon.eventstream: total length, length of the headers, a
 * checksum of those two, the headers, a JSON payload, and a checksum of it all.
 */
final class BedrockFrames implements ByteSink, JsonScanner.Listener<Boolean> {

  private static final int PRELUDE = 12;
  private static final int CHECKSUM = 4;
  private static final int MAX_FRAME = 1 << 20;

  /** The size of a header's value by its type; -1 where two bytes of length come first. */
  private static final int[] VALUE_SIZES = {0, 0, 1, 2, 4, 8, -1, -1, 8, 16};

  private static final FieldTree<Boolean> CHUNK = new FieldTree<Boolean>().tag(true, "bytes");

  private final Events events;
  private ByteBuffer frame = ByteBuffer.allocate(512).limit(PRELUDE);
  private int payloadStart;
  private String eventType = "";
  private String exceptionType = "";
  private boolean failed;

  BedrockFrames(Events events) {
    this.events = events;
  }

  @Override
  public boolean accept(byte[] bytes, int from, int to) {
    for (int at = from; at < to; ) {
      int length = Math.min(to - at, frame.remaining());
      frame.put(bytes, at, length);
      at += length;
      if (!frame.hasRemaining() && !(frame.limit() == PRELUDE ? readPrelude() : readFrame())) {
        return false;
      }
    }
    return true;
  }

  private boolean readPrelude() {
    CRC32 checksum = new CRC32();
    checksum.update(frame.array(), 0, PRELUDE - CHECKSUM);
    int total = frame.getInt(0);
    int headers = frame.getInt(4);
    if ((int) checksum.getValue() != frame.getInt(PRELUDE - CHECKSUM)
        || total > MAX_FRAME
        || headers < 0
        || total < (long) PRELUDE + headers + CHECKSUM) {
      return false;
    }
    if (total > frame.capacity()) {
      frame = ByteBuffer.allocate(total).put(frame.flip());
    }
    frame.limit(total);
    payloadStart = PRELUDE + headers;
    return true;
  }

  private boolean readFrame() {
    if (!readHeaders()) {
      return false;
    }
    int end = frame.limit() - CHECKSUM;
    if (failed) {
      ErrorBody error = new ErrorBody();
      error.add("type", exceptionType);
      error.read(Arrays.copyOfRange(frame.array(), payloadStart, end));
      events.fail(error);
    } else if (eventType.equals("chunk")) {
      new JsonScanner<>(CHUNK, this).accept(frame.array(), payloadStart, end);
    } else {
      events.named(eventType);
      events.json().accept(frame.array(), payloadStart, end);
    }
    events.frameEnded();
    frame.clear().limit(PRELUDE);
    return true;
  }

  private boolean readHeaders() {
    eventType = "";
    exceptionType = "";
    failed = false;
    for (int at = PRELUDE; at < payloadStart; ) {
      int nameLength = frame.get(at) & 0xff;
      int typeAt = at + 1 + nameLength;
      int type = typeAt < payloadStart ? frame.get(typeAt) & 0xff : VALUE_SIZES.length;
      if (type >= VALUE_SIZES.length) {
        return false;
      }
      boolean sized = VALUE_SIZES[type] < 0;
      int valueAt = typeAt + (sized ? 3 : 1);
      int valueLength = sized ? frame.getChar(typeAt + 1) : VALUE_SIZES[type];
      if (valueAt + valueLength > payloadStart) {
        return false;
      }
      String value = text(valueAt, valueLength);
      switch (text(at + 1, nameLength)) {
        case ":event-type" -> eventType = value;
        case ":exception-type", ":error-code" -> exceptionType = value;
        case ":message-type" -> failed = value.equals("exception") || value.equals("error");
        default -> {}
      }
      at = valueAt + valueLength;
    }
    return true;
  }

  /** A chunk wraps an event of the model's own format in base64. */
  @Override
  public void found(Boolean tag, JsonValue value) {
    if (!value.isString()) {
      events.strange();
      return;
    }
    String base64 = text(payloadStart + (int) value.start() + 1, (int) value.size() - 2);
    try {
      byte[] event = Base64.getDecoder().decode(base64.replace("\\/", "/"));
      events.json().accept(event, 0, event.length);
    } catch (IllegalArgumentException notBase64) {
      events.strange();
    }
  }

  private String text(int from, int length) {
    return new String(frame.array(), from, length, StandardCharsets.ISO_8859_1);
  }
}
