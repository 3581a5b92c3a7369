package dev.breakwater.client.jetty;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.PublishedBody;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Url;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.threads.AgentThreads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.eclipse.jetty.io.content.InputStreamContentSource;
import org.jspecify.annotations.Nullable;

/** One call of {@code send}: capture the body, run the call, deliver. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up with the app's listeners.
final class JettyCall {
  private static final String ATTRIBUTE = "dev.breakwater.call";

  private final Guard guard;
  private final HttpRequest request;
  private final Response.@Nullable CompleteListener listener;
  private final Url url;
  private final HeldBytes held;
  private final JettyTransport transport;
  private final AppFeed feed;
  private final CompletableFuture<Throwable> aborted = new CompletableFuture<>();
  private volatile Scheduler.@Nullable Timer deadline;

  JettyCall(
      Guard guard,
      AppRequest app,
      Response.@Nullable CompleteListener listener,
      Url url,
      HeldBytes held) {
    this.guard = guard;
    this.request = app.request();
    this.listener = listener;
    this.url = url;
    this.held = held;
    this.transport = new JettyTransport(app);
    this.feed = new AppFeed(app, listener, this::letGo);
  }

  /** The call that stands in for this request, while it lasts. */
  static @Nullable JettyCall of(HttpRequest request) {
    return (JettyCall) request.getConversation().getAttribute(ATTRIBUTE);
  }

  void start() {
    request.getConversation().setAttribute(ATTRIBUTE, this);
    if (request.getAbortCause() != null) {
      abort(request.getAbortCause());
    }
    keepDeadline();
    Request.Content original = request.getBody();
    if (original == null) {
      run();
    } else {
      capture(original);
    }
  }

  boolean abort(Throwable cause) {
    return aborted.complete(cause);
  }

  /** Jetty starts the total timeout on sending, which never comes for the app's request. */
  private void keepDeadline() {
    long timeout = transport.timeout();
    if (timeout > 0) {
      Scheduler scheduler = guard.scheduler();
      String message = "Total timeout " + request.getTimeout() + " ms elapsed";
      Runnable expire = () -> request.abort(new TimeoutException(message));
      // A little late, so that the call takes it for a timeout and not for a cancel.
      long due = Scheduler.after(scheduler.now() + Scheduler.MILLISECOND, timeout);
      deadline = scheduler.at(due, () -> scheduler.handOff(expire));
    }
  }

  private void capture(Request.Content original) {
    PublishedBody body = new PublishedBody(held);
    Runnable dropRest = () -> original.fail(aborted.getNow(new IOException("The request ended")));
    SourceReader<ByteBuffer> reader =
        new SourceReader<>(original, body, Function.identity(), dropRest);
    body.captured()
        .whenComplete(
            (whole, failure) -> {
              if (failure != null) {
                feed.fail(failure, false);
              } else if (whole) {
                run();
              } else {
                OverflowContent rest = new OverflowContent(original);
                body.subscribe(rest);
                sendUnguarded(rest);
              }
            });
    if (original instanceof InputStreamContentSource) {
      AgentThreads.blocking().execute(() -> body.onSubscribe(reader));
    } else {
      body.onSubscribe(reader);
    }
    aborted.thenAccept(
        cause -> {
          if (!body.captured().isDone()) {
            body.onError(cause);
          }
        });
  }

  private void run() {
    var captured =
        new dev.breakwater.http.Request(
            request.getMethod(), url, Translation.headersOf(request), held.toArray());
    aborted.thenRun(guard.start(captured, held, transport, this::deliver));
  }

  private void deliver(Answer<AttemptListener> answer) {
    if (answer instanceof Answer.Response<AttemptListener> response) {
      feed.deliver(response, aborted);
    } else if (answer instanceof Answer.Unguarded) {
      Request.Content original = request.getBody();
      sendUnguarded(original == null ? null : JettyTransport.replay(original, held.toArray()));
    } else if (answer instanceof Answer.Failed<?> failed) {
      feed.fail(failed.failure(), transport.hasSent());
    } else {
      feed.fail(requireNonNull(aborted.getNow(null)), transport.hasSent());
    }
  }

  private void sendUnguarded(Request.@Nullable Content body) {
    letGo();
    Reentry.unhooked(
        () -> {
          request.body(body).send(listener);
          return true;
        });
  }

  private void letGo() {
    request.getConversation().removeAttribute(ATTRIBUTE);
    Scheduler.Timer timer = deadline;
    if (timer != null) {
      timer.cancel();
    }
  }
}
