package dev.breakwater.call;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Flow;

/** What an adapter hands to the app at the end of a call. */
public sealed interface Answer<R> {

  /** A response. Its body must be read to the end, closed or cancelled. */
  sealed interface Response<R> extends Answer<R> {
    /** Headers to set, with lower-case names. */
    Map<String, String> headers();

    InputStream stream();

    Flow.Publisher<List<ByteBuffer>> publisher();
  }

  /**
   * The provider's response, with the agent's headers to set on top of its own. The body comes in
   * the form in which the adapter supplied it: as a stream, or as a publisher.
   */
  record Real<R>(R response, Map<String, String> headers, Attempt<R> attempt)
      implements Response<R> {
    @Override
    public InputStream stream() {
      return (PulledBody) attempt.body();
    }

    @Override
    public Flow.Publisher<List<ByteBuffer>> publisher() {
      return (PushedBody) attempt.body();
    }

    /** Ends the body for a cancel that does not come through its reader, who gets this cause. */
    public void abort(Throwable cause) {
      attempt.giveUpBody(cause);
    }
  }

  /** A response made by the agent, with all its headers. */
  @SuppressWarnings("ArrayRecordComponent") // It is only ever read.
  record Local<R>(int status, Map<String, String> headers, byte[] body) implements Response<R> {
    @Override
    public InputStream stream() {
      return new ByteArrayInputStream(body);
    }

    @Override
    public Flow.Publisher<List<ByteBuffer>> publisher() {
      return Relay.of(List.of(List.of(ByteBuffer.wrap(body))));
    }
  }

  /** An exception to throw or pass on as it is. */
  record Failed<R>(Throwable failure) implements Answer<R> {}

  /** The app cancelled the call, and the adapter is to say so in the client's own manner. */
  record Cancelled<R>() implements Answer<R> {}

  /**
   * The agent stands aside. Nothing was sent, and the adapter is to send the captured body once.
   */
  record Unguarded<R>() implements Answer<R> {}
}
