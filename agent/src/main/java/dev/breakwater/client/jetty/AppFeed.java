package dev.breakwater.client.jetty;

import dev.breakwater.call.Answer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.jetty.client.HttpResponseException;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.client.transport.HttpResponse;
import org.eclipse.jetty.client.transport.ResponseListeners;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** Tells the app's listeners of one response to the app's own request, as an exchange would. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends up with the listeners.
final class AppFeed {
  private final AppRequest app;
  private final ResponseListeners listeners;
  private final HttpResponse response;
  private final Runnable onEnd;

  AppFeed(AppRequest app, Response.@Nullable CompleteListener listener, Runnable onEnd) {
    this.app = app;
    this.listeners = new ResponseListeners(app.request().getResponseListeners());
    this.response = new AppResponse(app.request());
    this.onEnd = onEnd;
    listeners.addCompleteListener(listener, true);
  }

  /** When the given future completes, with the cause of an abort, the body fails. */
  void deliver(Answer.Response<AttemptListener> answer, CompletableFuture<Throwable> aborted) {
    AttemptListener attempt =
        answer instanceof Answer.Real<AttemptListener> real ? real.response() : null;
    HttpFields.Mutable fields = HttpFields.build();
    if (attempt != null) {
      Response real = attempt.response();
      response.version(real.getVersion()).status(real.getStatus()).reason(real.getReason());
      fields.add(real.getHeaders());
    } else if (answer instanceof Answer.Local<AttemptListener> local) {
      int status = local.status();
      response.version(HttpVersion.HTTP_1_1).status(status).reason(HttpStatus.getMessage(status));
    }
    answer.headers().forEach(fields::put);
    PublishedSource<List<ByteBuffer>> body =
        new PublishedSource<>(Function.identity(), failure -> bodyEnded(attempt, failure));
    body.invoke(
        () -> {
          answer.publisher().subscribe(body);
          aborted.thenAccept(body::fail);
          announce(fields, body, aborted);
        });
  }

  /** The call ends with no response. */
  void fail(Throwable failure, boolean sent) {
    onEnd.run();
    try {
      if (!sent && app.failure() != null) {
        app.failure().onFailure(app.request(), failure);
      }
    } finally {
      listeners.notifyFailure(response, failure);
      listeners.notifyComplete(new Result(app.request(), sent ? null : failure, response, failure));
    }
  }

  private void announce(HttpFields fields, PublishedSource<?> body, CompletableFuture<?> aborted) {
    if (!aborted.isDone()) {
      listeners.notifyBegin(response);
      for (HttpField field : fields) {
        if (listeners.notifyHeader(response, field)) {
          response.addHeader(field);
        }
      }
      listeners.notifyHeaders(response);
    }
    if (!aborted.isDone()) {
      listeners.notifyContentSource(response, body);
    }
  }

  private void bodyEnded(@Nullable AttemptListener attempt, @Nullable Throwable failure) {
    if (failure != null) {
      fail(failure, true);
    } else if (attempt == null) {
      succeed();
    } else {
      attempt.objection().thenAccept(objection -> conclude(attempt.response(), objection));
    }
  }

  private void conclude(Response real, @Nullable String objection) {
    if (real.getTrailers() != null) {
      real.getTrailers().forEach(response::trailer);
    }
    if (objection == null) {
      succeed();
    } else {
      fail(new HttpResponseException(objection, response), true);
    }
  }

  private void succeed() {
    onEnd.run();
    listeners.notifySuccess(response);
    listeners.notifyComplete(new Result(app.request(), response));
  }

  private static final class AppResponse extends HttpResponse {
    AppResponse(Request request) {
      super(request);
    }

    /** Late in 12.1 this joined {@code abort}, and it too would find no exchange to end. */
    @Override
    public CompletableFuture<Boolean> fail(Throwable cause) {
      return abort(cause);
    }
  }
}
