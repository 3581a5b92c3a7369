package dev.breakwater.client.aws;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Intake;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.FlowAdapters;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;

/** One call of {@code execute}: capture the body, run the call, deliver. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up in the app's own future.
final class AwsCall implements Intake {
  private final Guard guard;
  private final AwsTransport transport;
  private final SdkAsyncHttpResponseHandler handler;
  private final Url url;
  private final HeldBytes held;

  /** The app aborts the call by failing this. */
  private final CompletableFuture<Void> result = new CompletableFuture<>();

  private final AtomicBoolean handlerTold = new AtomicBoolean();

  AwsCall(Guard guard, AwsTransport transport, Url url, HeldBytes held) {
    this.guard = guard;
    this.transport = transport;
    this.handler = transport.app().responseHandler();
    this.url = url;
    this.held = held;
  }

  CompletableFuture<Void> execute() {
    SdkHttpRequest head = transport.app().request();
    Flow.Subscriber<ByteBuffer> body = take(held, head.method().name(), url, new AwsHeaders(head));
    onFailure(
        cause -> {
          body.onError(cause);
          fail(cause);
        });
    try {
      transport.app().requestContentPublisher().subscribe(FlowAdapters.toSubscriber(body));
    } catch (RuntimeException fromTheApp) {
      body.onError(fromTheApp);
    }
    return result;
  }

  @Override
  public void guard(Request request, HeldBytes body) {
    Runnable cancel = guard.start(request, body, transport, this::deliver);
    onFailure(cause -> cancel.run());
  }

  @Override
  public void passOn(Flow.Publisher<ByteBuffer> body) {
    try {
      CompletableFuture<Void> exchange = transport.sendOnce(body);
      // From here on the client speaks to the handler.
      handlerTold.set(true);
      onFailure(exchange::completeExceptionally);
      exchange.whenComplete((none, failure) -> end(failure));
    } catch (RuntimeException refused) {
      fail(refused);
    }
  }

  @Override
  public void fail(Throwable failure) {
    try {
      if (!handlerTold.getAndSet(true)) {
        handler.onError(failure);
      }
    } finally {
      result.completeExceptionally(failure);
    }
  }

  private void deliver(Answer<SdkHttpResponse> answer) {
    if (answer instanceof Answer.Real<SdkHttpResponse> real) {
      onFailure(real::abort);
      play(real.response().toBuilder(), real);
    } else if (answer instanceof Answer.Local<SdkHttpResponse> local) {
      play(SdkHttpResponse.builder().statusCode(local.status()), local);
    } else if (answer instanceof Answer.Failed<SdkHttpResponse> failed) {
      fail(failed.failure());
    } else if (answer instanceof Answer.Unguarded) {
      passOn(AwsTransport.publisherOf(held.toArray()));
    }
  }

  private void play(SdkHttpResponse.Builder builder, Answer.Response<SdkHttpResponse> answer) {
    if (result.isDone()) {
      return;
    }
    try {
      answer.headers().forEach(builder::putHeader);
      SdkHttpResponse head = builder.build();
      handler.onHeaders(head);
      handler.onStream(
          reader -> answer.publisher().subscribe(new DeliveredBody(head, reader, this::end)));
    } catch (RuntimeException fromTheApp) {
      fail(fromTheApp);
    }
  }

  private void end(@Nullable Throwable failure) {
    if (failure == null) {
      result.complete(null);
    } else {
      fail(failure);
    }
  }

  private void onFailure(Consumer<Throwable> action) {
    result.whenComplete(
        (none, failure) -> {
          if (failure != null) {
            action.accept(failure);
          }
        });
  }
}
