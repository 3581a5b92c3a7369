package dev.breakwater.call;

import dev.breakwater.config.Policies;
import dev.breakwater.dialect.AnswerReader;
import dev.breakwater.dialect.Failure;
import dev.breakwater.dialect.Intent;
import dev.breakwater.dialect.Usage;
import dev.breakwater.http.Headers;
import dev.breakwater.route.Leg;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One response: what its bytes have shown so far, and those of them that are being held. */
final class Inspection {
  private static final int LARGEST_ERROR_BODY = 64 * 1024;
  private static final int LARGEST_PREAMBLE = 1024 * 1024;
  private static final int LARGEST_ANSWER = 32 * 1024 * 1024;

  final int status;
  final Headers headers;
  final HeldBytes held;
  final LastByte lastByte = new LastByte();
  final long declaredLength;
  private final Leg leg;
  private final Policies policies;
  private final @Nullable AnswerReader reader;
  private boolean full;

  Inspection(int status, Headers headers, Leg leg, Intent intent, BufferBudget budget) {
    this.status = status;
    this.headers = headers;
    this.leg = leg;
    this.policies = leg.target().policies();
    this.declaredLength = headers.contentLength();
    boolean judged = status / 100 == 2 && status != 204 && intent.inference();
    this.reader =
        judged ? AnswerReader.of(intent, leg.provider(), policies.retry(), headers) : null;
    boolean preambleOnly = isStream() && !policies.bufferStreams();
    int limit = isError() ? LARGEST_ERROR_BODY : preambleOnly ? LARGEST_PREAMBLE : LARGEST_ANSWER;
    this.held = new HeldBytes(budget, limit, -1);
    this.full = !isError() && !preambleOnly && declaredLength > limit;
  }

  boolean isError() {
    return status >= 400;
  }

  boolean isStream() {
    return reader != null && reader.isStream();
  }

  boolean holdsWholeStream() {
    return isStream() && policies.bufferStreams();
  }

  /** Whether output is still to come from a stream that is understood. */
  boolean expectsOutput() {
    return reader != null && reader.isStream() && reader.recognised() && !reader.complete();
  }

  long outputs() {
    return reader == null ? 0 : reader.outputs();
  }

  boolean isComplete() {
    return reader != null && reader.complete();
  }

  @Nullable Usage usage() {
    return reader == null ? null : reader.usage();
  }

  void read(ByteBuffer bytes, boolean hold) {
    if (reader != null) {
      reader.feed(bytes);
    }
    full |= hold && !held.append(bytes);
  }

  /** The part of these bytes, all read already, that the app may have now. */
  List<ByteBuffer> forApp(List<ByteBuffer> buffers) {
    return lastByte.pass(buffers, reader != null && reader.isAtEndOfEncoding() && expectsOutput());
  }

  /** Whether to go on holding, as far as the bytes go. */
  boolean needsMore() {
    if (full || reader == null) {
      return !full && isError();
    }
    return reader.recognised() && reader.failure() == null && !reader.complete() && !hasBegun();
  }

  /** Whether a live stream has produced output. What follows that is never hidden. */
  boolean hasBegun() {
    return outputs() > 0 && isStream() && !policies.bufferStreams();
  }

  /** The provider's own word that the call failed, by status or inside the body. */
  @Nullable Setback reported() {
    Failure failure;
    if (isError()) {
      byte[] body = held.toArray();
      long clock = System.currentTimeMillis();
      failure = Failure.of(leg.provider(), policies.retry(), status, headers, body, clock);
    } else {
      failure = reader == null ? null : reader.failure();
    }
    return failure == null ? null : Setback.of(failure, status);
  }

  /** The body ended cleanly. Returns whether the answer is known to stop short of its end. */
  boolean endsShort() {
    if (reader == null) {
      return false;
    }
    reader.end();
    return reader.recognised() && !reader.complete();
  }
}
