package dev.breakwater.dialect;

import dev.breakwater.config.Dialect;
import dev.breakwater.config.Policies;
import dev.breakwater.config.Provider;
import dev.breakwater.dialect.wire.ByteSink;
import dev.breakwater.dialect.wire.Decompressor;
import dev.breakwater.http.Headers;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads a 2xx answer to an inference call as it goes by, in any split: through its encoding and its
 * framing to its {@link Events}. Not thread-safe.
 */
public final class AnswerReader {

  private static final int MAX_WINDOW = 4096;

  private final Provider provider;
  private final Policies.Retry retry;
  private final Events events;
  private final ByteSink sink;
  private byte[] window = {};
  private boolean wellFramed = true;
  private boolean ended;
  private @Nullable Failure failure;

  private AnswerReader(Provider provider, Policies.Retry retry, Events events, ByteSink sink) {
    this.provider = provider;
    this.retry = retry;
    this.events = events;
    this.sink = sink;
  }

  /** Null if there is nothing to judge: audio, or an unknown content type or encoding. */
  public static @Nullable AnswerReader of(
      Intent intent, Provider provider, Policies.Retry retry, Headers headers) {
    String contentType = headers.first("content-type");
    if (!intent.inference() || contentType == null) {
      return null;
    }
    int parameters = contentType.indexOf(';');
    String type = parameters < 0 ? contentType : contentType.substring(0, parameters);
    type = type.trim().toLowerCase(Locale.ROOT);
    Events events = new Events(!type.equals("application/json") || streamsBareJson(intent));
    ByteSink framing =
        switch (type) {
          case "text/event-stream" -> new ServerSentEvents(events);
          case "application/vnd.amazon.eventstream" -> new BedrockFrames(events);
          case "application/json",
              "application/x-ndjson",
              "application/ndjson",
              "application/jsonl",
              "application/stream+json" ->
              events.json();
          default -> null;
        };
    ByteSink sink =
        framing == null ? null : Decompressor.before(framing, headers.first("content-encoding"));
    if (sink == null) {
      return null;
    }
    if (intent.dialect() == Dialect.BEDROCK) {
      events.tokens().readBedrockHeaders(headers);
    }
    return new AnswerReader(provider, retry, events, sink);
  }

  /** Gemini's growing array, and JSON lines that a proxy labels as plain JSON. */
  private static boolean streamsBareJson(Intent intent) {
    Dialect dialect = intent.dialect();
    return intent.streaming()
        && (dialect == Dialect.GEMINI || dialect == Dialect.OLLAMA || dialect == Dialect.COHERE);
  }

  /** False for one JSON document. */
  public boolean isStream() {
    return events.isStream();
  }

  /** Reads the remaining bytes. Neither moves the buffer's position nor keeps the buffer. */
  public void feed(ByteBuffer bytes) {
    if (ended || !recognised()) {
      return;
    }
    if (bytes.hasArray()) {
      int offset = bytes.arrayOffset();
      wellFramed = sink.accept(bytes.array(), offset + bytes.position(), offset + bytes.limit());
    } else {
      feedThroughWindow(bytes);
    }
    if (!recognised()) {
      Decompressor.release(sink);
    }
  }

  private void feedThroughWindow(ByteBuffer bytes) {
    if (window.length < Math.min(bytes.remaining(), MAX_WINDOW)) {
      window = new byte[Math.min(Math.max(bytes.remaining(), 2 * window.length), MAX_WINDOW)];
    }
    for (int at = bytes.position(); at < bytes.limit() && recognised(); ) {
      int length = Math.min(window.length, bytes.limit() - at);
      bytes.get(at, window, 0, length);
      wellFramed = sink.accept(window, 0, length);
      at += length;
    }
  }

  /** The body ended cleanly. */
  public void end() {
    ended = true;
    events.bodyEnded();
    Decompressor.release(sink);
  }

  /** How many events of a stream have carried text, reasoning or tool output. */
  public long outputs() {
    return events.outputs();
  }

  /**
   * False once the bytes turn out to be of an unknown shape or past a limit. They are then to pass
   * untouched, and nothing is claimed about their end, failure or usage.
   */
  public boolean recognised() {
    return wellFramed && !events.isForeign();
  }

  /**
   * Of a stream: it has had no error, and has shown its end marker or a finish reason for every
   * choice that began. Of a document: the body has ended, and is whole.
   */
  public boolean complete() {
    if (!recognised()) {
      return false;
    }
    if (isStream()) {
      return events.isFinished();
    }
    boolean cutInEncoding = sink instanceof Decompressor encoded && encoded.isUnfinished();
    return ended && !cutInEncoding && events.isOneWholeDocument();
  }

  /** Whether the body is compressed, and the compressed data could end here. */
  public boolean isAtEndOfEncoding() {
    return sink instanceof Decompressor encoded && !encoded.isUnfinished();
  }

  /** The first error event, error object or error finish reason. */
  public @Nullable Failure failure() {
    if (!recognised()) {
      return null;
    }
    ErrorBody error = events.error();
    if (failure == null && error != null) {
      failure = Failure.inAnswer(provider, retry, error);
    }
    return failure;
  }

  public @Nullable Usage usage() {
    return recognised() ? events.tokens().usage() : null;
  }
}
