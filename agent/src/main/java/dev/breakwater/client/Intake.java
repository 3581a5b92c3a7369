package dev.breakwater.client;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Relay;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;

/** Takes in a request whose body the app publishes, and hears what is to become of it. */
public interface Intake {

  /** The whole body is held. */
  void guard(Request request, HeldBytes held);

  /** The request is to be sent once, with a body that is still being written. */
  void passOn(Flow.Publisher<ByteBuffer> body);

  void fail(Throwable cause);

  /** Whether the body comes in copies, which may be kept. */
  default boolean givesBuffersAway() {
    return false;
  }

  /**
   * Returns the subscriber for the body of any request. It is for an adapter that sees the head too
   * late to step aside, and so must also send the requests that are not guarded.
   */
  default Flow.Subscriber<ByteBuffer> take(Guard guard, String method, Url url, Headers headers) {
    HeldBytes held =
        Intent.leftAlone(url.path(), headers)
            ? null
            : guard.bufferFor(url, headers.contentLength());
    if (held == null) {
      Relay<ByteBuffer> passing = new Relay<>();
      passOn(passing);
      return passing;
    }
    return take(held, method, url, headers);
  }

  /** Returns the subscriber that captures the body of a request with this head. */
  @SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up in a method above.
  default Flow.Subscriber<ByteBuffer> take(
      HeldBytes held, String method, Url url, Headers headers) {
    PublishedBody body = new PublishedBody(held, givesBuffersAway());
    body.captured()
        .thenAccept(
            whole -> {
              if (whole) {
                guard(new Request(method, url, headers, held.toArray()), held);
              } else {
                passOn(body);
              }
            })
        .exceptionally(
            wrapped -> {
              fail(requireNonNull(wrapped.getCause()));
              return null;
            });
    return body;
  }
}
