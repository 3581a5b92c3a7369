package dev.breakwater.client.apache5;

import static dev.breakwater.client.apache5.Attempts.cancellation;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.PublishedBody;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.jspecify.annotations.Nullable;

/** One call through the async client: capture the body, run the call, deliver. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up in the client's callback.
final class AsyncCall {

  /** Sends the app's request once, with another body, and with the app's own callback. */
  interface Unguarded {
    void send(@Nullable AsyncEntityProducer body) throws Exception;
  }

  private final Guard guard;
  private final AsyncExecChain.Scope scope;
  private final @Nullable AsyncEntityProducer appBody;
  private final AppFeed app;
  private final Unguarded unguarded;
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

  AsyncCall(
      Guard guard,
      AsyncExecChain.Scope scope,
      @Nullable AsyncEntityProducer appBody,
      AsyncExecCallback app,
      Unguarded unguarded) {
    this.guard = guard;
    this.scope = scope;
    this.appBody = appBody;
    this.app = new AppFeed(app);
    this.unguarded = unguarded;
  }

  void start(String method, Url url, Headers headers, HeldBytes held, AsyncTransport transport) {
    scope.cancellableDependency.setDependency(() -> cancelled.complete(true));
    Runnable run = () -> run(new Request(method, url, headers, held.toArray()), held, transport);
    AsyncEntityProducer original = appBody;
    if (original == null) {
      run.run();
      return;
    }
    PublishedBody body = new PublishedBody(held);
    body.captured()
        .whenComplete(
            (whole, failure) -> {
              if (failure != null) {
                app.fail(failure);
              } else if (whole) {
                run.run();
              } else {
                sendUnguarded(ReplayProducer.once(original, body));
              }
            });
    cancelled.thenRun(() -> stopCapture(body));
    body.onSubscribe(new ProducerReader(original, body, guard.scheduler()));
  }

  private void run(Request request, HeldBytes held, AsyncTransport transport) {
    cancelled.thenRun(guard.start(request, held, transport, answer -> deliver(answer, request)));
  }

  private void deliver(Answer<ResponseHead> answer, Request request) {
    scope.clientContext.removeAttribute(AttemptMark.ATTRIBUTE);
    if (answer instanceof Answer.Real<ResponseHead> real) {
      cancelled.thenRun(
          () -> {
            real.abort(cancellation());
            app.fail(cancellation());
          });
      app.deliver(real.response(), real);
    } else if (answer instanceof Answer.Local<ResponseHead> local) {
      app.deliver(ResponseHead.of(local), local);
    } else if (answer instanceof Answer.Unguarded) {
      sendUnguarded(ReplayProducer.of(appBody, request.body(), false));
    } else {
      app.fail(answer instanceof Answer.Failed<?> failed ? failed.failure() : cancellation());
    }
  }

  private void sendUnguarded(@Nullable AsyncEntityProducer body) {
    if (cancelled.isDone()) {
      // The client would start to connect and cancel that at once, which can leak the socket.
      app.fail(cancellation());
      return;
    }
    try {
      unguarded.send(body);
    } catch (Exception refused) {
      app.fail(refused);
    }
  }

  private static void stopCapture(PublishedBody body) {
    if (!body.captured().isDone()) {
      body.onError(cancellation());
    }
  }
}
