package dev.breakwater.client.okhttp;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.client.Adapter;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.Reentry;
import dev.breakwater.client.WrittenBody;
import dev.breakwater.http.Url;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.UnknownServiceException;
import java.util.concurrent.TimeUnit;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** One call through OkHttp. Each attempt goes down the rest of the app's own chain. */
final class OkHttpCall implements Transport<Response> {
  private final Internals internals;
  private final Interceptor.Chain chain;
  private final Request request;
  private final long declaredLength;
  private volatile @Nullable ReplayBody latestBody;
  private @Nullable Attempt<Response> latestAttempt;

  OkHttpCall(Internals internals, Interceptor.Chain chain, Request request, long declaredLength) {
    this.internals = internals;
    this.chain = chain;
    this.request = request;
    this.declaredLength = declaredLength;
  }

  Response run(Guard guard, Url url, HeldBytes held) throws IOException {
    if (request.body() != null) {
      Response tooLarge =
          WrittenBody.capture(this::writeAppBody, held, rest -> sendOnce(rest, true));
      if (tooLarge != null) {
        return tooLarge;
      }
    }
    byte[] body = held.toArray();
    var captured =
        new dev.breakwater.http.Request(
            request.method(), url, Translation.headers(request.headers()), body);
    Answer<Response> answer;
    try {
      answer = guard.await(captured, held, this);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    if (answer instanceof Answer.Real<Response> real) {
      return Translation.response(real);
    } else if (answer instanceof Answer.Local<Response> local) {
      return Translation.response(local, request);
    } else if (answer instanceof Answer.Failed<Response> failed) {
      throw Adapter.rethrow(failed.failure());
    } else if (answer instanceof Answer.Unguarded) {
      return sendOnce(out -> out.write(body), false);
    }
    throw new IOException("Canceled");
  }

  @Override
  public void send(Attempt<Response> attempt) throws IOException {
    byte[] bytes = attempt.request().body();
    long length = attempt.isRewritten() ? bytes.length : declaredLength;
    // A one-shot body keeps an Authenticator from answering another provider's challenge.
    ReplayBody body = replay(length, attempt.isForeign(), out -> out.write(bytes));
    Request.Builder builder = request.newBuilder().method(request.method(), body);
    if (attempt.isRewritten()) {
      builder.url(HttpUrl.get(attempt.request().url().full()));
      builder.headers(Translation.headers(attempt.request().headers()));
    }
    Request outgoing = builder.build();
    Resends resends = new Resends(internals, attempt);
    begin(attempt, body);
    attempt.onAbort(() -> abort(attempt, body, resends));
    Interceptor.Chain limited = withConnectLimit(attempt.timeLimit());
    Interceptor atTheWire = wireStep(resends, attempt, outgoing.url());
    Request shown = attempt.isForeign() ? ForeignHeaders.disguise(outgoing) : outgoing;
    Response response =
        resends.aboveRetryStep(
            () -> internals.proceed(limited, shown, resends::belowRetryStep, atTheWire));
    attempt.pull(
        response.code(), Translation.headers(response.headers()), response.body().byteStream());
    attempt.answered(asIfForTheAppsRequest(response, attempt.isRewritten()));
  }

  @Override
  public Mishap classify(Throwable failure) {
    if (isCancelled()) {
      return Mishap.CANCELLED;
    }
    if (!(failure instanceof IOException) || failure instanceof UnknownServiceException) {
      return Mishap.APP_FAULT;
    }
    Mishap mishap = Mishap.of(failure);
    ReplayBody body = latestBody;
    if (body == null || mishap == Mishap.UNTRUSTED || mishap == Mishap.CANCELLED) {
      return mishap;
    }
    if (!body.isStarted()) {
      return failure instanceof ProtocolException ? Mishap.APP_FAULT : Mishap.NOT_SENT;
    }
    // OkHttp may have sent the body, lost the connection, and then failed to make a new one.
    return mishap == Mishap.NOT_SENT ? Mishap.BROKEN : mishap;
  }

  @Override
  public long timeout() {
    return internals.timeLeft(chain.call().timeout());
  }

  @Override
  public boolean mustPollForCancel() {
    return true;
  }

  @Override
  public boolean isCancelled() {
    return chain.call().isCanceled();
  }

  @Override
  public boolean holdsUpOtherCalls() {
    // The dispatcher names its threads so, and only those count against its limits.
    return Thread.currentThread().getName().startsWith("OkHttp ")
        && internals.clientOf(chain).dispatcher().queuedCallsCount() > 0;
  }

  private static Interceptor wireStep(Resends resends, Attempt<?> attempt, HttpUrl meant) {
    return wire -> {
      resends.atTheWire(wire.connection());
      Request found = wire.request();
      if (!attempt.isForeign()) {
        return wire.proceed(found);
      }
      Request real = ForeignHeaders.restore(new AttemptMark(attempt), meant, found);
      return wire.proceed(real).newBuilder().request(found).build();
    };
  }

  private void writeAppBody(OutputStream out) throws IOException {
    try (BufferedSink sink = Okio.buffer(Okio.sink(out))) {
      request.body().writeTo(sink);
    }
  }

  private Response sendOnce(WrittenBody.Writer content, boolean oneShot) throws IOException {
    RequestBody body = replay(declaredLength, oneShot, content);
    return Reentry.unhooked(
        () -> chain.proceed(request.newBuilder().method(request.method(), body).build()));
  }

  private @Nullable ReplayBody replay(long length, boolean oneShot, WrittenBody.Writer content) {
    RequestBody original = request.body();
    return original == null
        ? null
        : new ReplayBody(original.contentType(), length, oneShot || original.isOneShot(), content);
  }

  /** While OkHttp connects there is no exchange to cancel. */
  private Interceptor.Chain withConnectLimit(long limit) {
    int millis = (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(limit) + 1);
    int own = chain.connectTimeoutMillis();
    return limit > 0 && (own == 0 || millis < own)
        ? chain.withConnectTimeout(millis, TimeUnit.MILLISECONDS)
        : chain;
  }

  private synchronized void begin(Attempt<Response> attempt, @Nullable ReplayBody body) {
    latestAttempt = attempt;
    latestBody = body;
  }

  private synchronized void abort(
      Attempt<Response> attempt, @Nullable ReplayBody body, Resends resends) {
    if (attempt == latestAttempt) {
      resends.abort();
      if (body != null) {
        body.abort();
      }
      internals.cancelExchange(chain);
    }
  }

  /** The app must find its own request there, and never one with a key from our settings. */
  private Response asIfForTheAppsRequest(Response response, boolean rewritten) {
    if (rewritten) {
      return response
          .newBuilder()
          .request(request)
          .networkResponse(null)
          .priorResponse(null)
          .build();
    }
    return response.priorResponse() == null
        ? response.newBuilder().request(request).build()
        : response;
  }
}
