package dev.breakwater.client.jdk;

import dev.breakwater.call.Relay;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** The request of one attempt: a view of the app's, which is cheaper than a builder's copy. */
final class Outgoing extends HttpRequest {
  /** The client's own buffer size. It copies each buffer whole before it writes any of it. */
  private static final int SLICE = 16 * 1024;

  private final HttpRequest original;
  private final URI uri;
  private final @Nullable HttpHeaders headers;
  private final BodyPublisher body;
  private final @Nullable Duration timeout;

  /** With no headers of its own, it has the original's. */
  Outgoing(
      HttpRequest original,
      URI uri,
      @Nullable HttpHeaders headers,
      BodyPublisher body,
      @Nullable Duration timeout) {
    this.original = original;
    this.uri = uri;
    this.headers = headers;
    this.body = body;
    this.timeout = timeout;
  }

  /** Publishes the bytes without copying them. The length is what to declare, or -1. */
  static BodyPublisher publisherOf(byte[] bytes, long length) {
    return new BodyPublisher() {
      @Override
      public long contentLength() {
        return length;
      }

      @Override
      public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
        List<ByteBuffer> slices = new ArrayList<>(bytes.length / SLICE + 1);
        for (int from = 0; from < bytes.length; from += SLICE) {
          slices.add(ByteBuffer.wrap(bytes).slice(from, Math.min(SLICE, bytes.length - from)));
        }
        Relay.of(slices).subscribe(subscriber);
      }
    };
  }

  @Override
  public Optional<BodyPublisher> bodyPublisher() {
    return original.bodyPublisher().isEmpty() ? Optional.empty() : Optional.of(body);
  }

  @Override
  public String method() {
    return original.method();
  }

  @Override
  public Optional<Duration> timeout() {
    return Optional.ofNullable(timeout);
  }

  @Override
  public boolean expectContinue() {
    return original.expectContinue();
  }

  @Override
  public URI uri() {
    return uri;
  }

  @Override
  public Optional<HttpClient.Version> version() {
    return original.version();
  }

  /** A tracing agent adds the span of the moment to the original's, so they are read late. */
  @Override
  public HttpHeaders headers() {
    return headers == null ? original.headers() : headers;
  }
}
