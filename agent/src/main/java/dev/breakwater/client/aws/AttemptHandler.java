package dev.breakwater.client.aws;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Relay;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;

/** Feeds a response to its attempt. The client may report one failure in up to three ways. */
final class AttemptHandler implements SdkAsyncHttpResponseHandler, Flow.Subscriber<ByteBuffer> {
  private final Attempt<SdkHttpResponse> attempt;
  private final Relay<List<ByteBuffer>> body = new Relay<>();
  private volatile boolean hasHead;

  AttemptHandler(Attempt<SdkHttpResponse> attempt) {
    this.attempt = attempt;
  }

  @Override
  public void onHeaders(SdkHttpResponse head) {
    hasHead = true;
    body.subscribe(
        attempt.push(head.statusCode(), new AwsHeaders(head), () -> attempt.answered(head)));
  }

  @Override
  public void onStream(Publisher<ByteBuffer> bytes) {
    bytes.subscribe(FlowAdapters.toSubscriber(this));
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    body.onSubscribe(subscription);
  }

  @Override
  public void onNext(ByteBuffer piece) {
    body.onNext(List.of(piece));
  }

  @Override
  public void onComplete() {
    body.onComplete();
  }

  @Override
  public void onError(Throwable failure) {
    if (hasHead) {
      body.onError(failure);
    } else {
      attempt.failed(failure);
    }
  }
}
