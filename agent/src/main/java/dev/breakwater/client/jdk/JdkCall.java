package dev.breakwater.client.jdk;

import static java.util.Objects.requireNonNullElse;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.PublishedBody;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.threads.AgentThreads;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** One call of {@code send} or {@code sendAsync}: capture the body, run the call, deliver. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up in the app's own future.
final class JdkCall<T> {
  /** These publish from memory. Any other publisher may block, or wait for the caller. */
  private static final List<Class<?>> IMMEDIATE =
      List.of(
          BodyPublishers.noBody().getClass(),
          BodyPublishers.ofString("").getClass(),
          BodyPublishers.ofByteArray(new byte[0]).getClass());

  private final Guard guard;
  private final AppCall<T> app;
  private final Url url;
  private final HeldBytes held;
  private final long length;
  private final PublishedBody body;

  /** Completes when the app aborts the call. */
  private final CompletableFuture<Boolean> abort = new CompletableFuture<>();

  JdkCall(Guard guard, AppCall<T> app, Url url, HeldBytes held, long length) {
    this.guard = guard;
    this.app = app;
    this.url = url;
    this.held = held;
    this.length = length;
    this.body = new PublishedBody(held);
  }

  HttpResponse<T> send() throws IOException, InterruptedException {
    JdkTransport<T> transport = new JdkTransport<>(app, length, true);
    if (!awaitCapture(transport)) {
      return await(sendOnce(transport, overflow()));
    }
    try {
      Answer<Reply<T>> answer = guard.await(captured(), held, transport);
      if (answer instanceof Answer.Failed<?> failed) {
        throw Adapter.rethrow(failed.failure());
      }
      return await(deliver(answer, transport));
    } finally {
      app.releaseClient();
    }
  }

  CompletableFuture<HttpResponse<T>> sendAsync() {
    JdkTransport<T> transport = new JdkTransport<>(app, length, false);
    CompletableFuture<HttpResponse<T>> result = new AppFuture<>(abort);
    capture(transport)
        .whenComplete(
            (whole, failure) -> {
              if (failure != null) {
                complete(result, null, failure);
              } else if (whole) {
                start(transport, result);
              } else {
                forward(sendOnce(transport, overflow()), result);
              }
            });
    return result;
  }

  private void start(JdkTransport<T> transport, CompletableFuture<HttpResponse<T>> result) {
    Runnable cancel =
        guard.start(
            captured(),
            held,
            transport,
            answer -> {
              forward(deliver(answer, transport), result);
              app.releaseClient();
            });
    abort.thenRun(cancel);
    // An app that has timed the future out, or completed it itself, wants no more attempts either.
    result.whenComplete((response, failure) -> cancel.run());
  }

  private boolean awaitCapture(JdkTransport<T> transport) throws IOException, InterruptedException {
    try {
      return await(capture(transport));
    } catch (InterruptedException interrupt) {
      // The capture may have ended just after the wait did, and then nothing else lets go of it.
      body.captured().thenRun(held::release);
      throw interrupt;
    }
  }

  private CompletableFuture<Boolean> capture(JdkTransport<T> transport) {
    BodyPublisher publisher = app.request().bodyPublisher().orElseGet(BodyPublishers::noBody);
    if (IMMEDIATE.contains(publisher.getClass())) {
      publisher.subscribe(body);
      return body.captured();
    }
    Runnable subscribe =
        () -> {
          try {
            publisher.subscribe(body);
          } catch (RuntimeException | Error failure) {
            body.onError(failure);
          }
        };
    app.client().executor().orElseGet(AgentThreads::blocking).execute(subscribe);
    abort.thenRun(() -> stopCapture(new CancellationException("Request cancelled")));
    long timeout = transport.timeout();
    if (timeout > 0) {
      Scheduler scheduler = guard.scheduler();
      Runnable expire = () -> stopCapture(new HttpTimeoutException("request timed out"));
      long due = Scheduler.after(scheduler.now(), timeout);
      Scheduler.Timer timer = scheduler.at(due, () -> scheduler.handOff(expire));
      body.captured().whenComplete((whole, failure) -> timer.cancel());
    }
    return body.captured();
  }

  private void stopCapture(Throwable cause) {
    if (!body.captured().isDone()) {
      body.onError(cause);
    }
  }

  /** What was captured and then the rest, declared as the app declared it. */
  private BodyPublisher overflow() {
    return length > 0
        ? BodyPublishers.fromPublisher(body, length)
        : BodyPublishers.fromPublisher(body);
  }

  private Request captured() {
    HttpRequest request = app.request();
    return new Request(request.method(), url, new JdkHeaders(request.headers()), held.toArray());
  }

  private CompletableFuture<HttpResponse<T>> deliver(
      Answer<Reply<T>> answer, JdkTransport<T> transport) {
    if (answer instanceof Answer.Real<?> real) {
      abort.thenRun(() -> real.abort(new IOException("Request cancelled")));
    }
    if (answer instanceof Answer.Response<Reply<T>> response) {
      return Delivered.of(response, app, transport.isBlocking());
    }
    if (answer instanceof Answer.Unguarded) {
      return sendOnce(transport, Outgoing.publisherOf(held.toArray(), length));
    }
    return CompletableFuture.failedFuture(
        answer instanceof Answer.Failed<?> failed
            ? failed.failure()
            : new CancellationException("Request cancelled"));
  }

  private CompletableFuture<HttpResponse<T>> sendOnce(
      JdkTransport<T> transport, BodyPublisher with) {
    HttpRequest request = transport.appRequestWith(with);
    try {
      CompletableFuture<HttpResponse<T>> exchange =
          Reentry.unhooked(() -> app.client().sendAsync(request, app.handler(), app.pushHandler()));
      abort.thenRun(() -> exchange.cancel(true));
      return exchange;
    } catch (RuntimeException refused) {
      return CompletableFuture.failedFuture(refused);
    }
  }

  /** Waits, and fails as {@code send} does. */
  private <V> V await(CompletableFuture<V> future) throws IOException, InterruptedException {
    try {
      return future.get();
    } catch (InterruptedException interrupt) {
      abort.complete(true);
      throw interrupt;
    } catch (ExecutionException wrapper) {
      Throwable cause = requireNonNullElse(wrapper.getCause(), wrapper);
      if (cause instanceof IllegalArgumentException || cause instanceof SecurityException) {
        throw (RuntimeException) cause;
      }
      throw cause instanceof IOException own ? own : new IOException(cause.getMessage(), cause);
    }
  }

  private static <V> void forward(CompletableFuture<V> from, CompletableFuture<V> to) {
    from.whenComplete((value, failure) -> complete(to, value, failure));
  }

  private static <V> void complete(
      CompletableFuture<V> future, @Nullable V value, @Nullable Throwable failure) {
    if (failure == null) {
      future.complete(value);
    } else {
      future.completeExceptionally(new CompletionException(JdkTransport.unwrap(failure)));
    }
  }
}
