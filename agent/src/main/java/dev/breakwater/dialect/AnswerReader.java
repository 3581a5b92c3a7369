package dev.breakwater.dialect;

import dev.breakwater.config.Policies;
import dev.breakwater.config.Provider;
import dev.breakwater.http.Headers;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a 2xx answer to an inference call as it goes by, in any split. Not thread-safe. */
public interface AnswerReader {

  /** Null if there is nothing to judge: audio, or an unknown content type or encoding. */
  static @Nullable AnswerReader of(
      Intent intent, Provider provider, Policies.Retry retry, Headers responseHeaders) {
    return BodyReader.of(intent, provider, retry, responseHeaders);
  }

  /** False for one JSON document. */
  boolean isStream();

  /** Reads the remaining bytes. Neither moves the buffer's position nor keeps the buffer. */
  void feed(ByteBuffer bytes);

  /** The body ended cleanly. */
  void end();

  /** How many events of a stream have carried text, reasoning or tool output. */
  long outputs();

  /**
   * False once the bytes turn out to be of an unknown shape or past a limit. They are then to pass
   * untouched, and nothing is claimed about their end, failure or usage.
   */
  boolean recognised();

  /**
   * Of a stream: it has had no error, and has shown its end marker or a finish reason for every
   * choice that began. Of a document: the body has ended, and is whole.
   */
  boolean complete();

  /** Whether the body is compressed, and the compressed data could end here. */
  boolean isAtEndOfEncoding();

  /** The first error event, error object or error finish reason. */
  @Nullable Failure failure();

  @Nullable Usage usage();
}
