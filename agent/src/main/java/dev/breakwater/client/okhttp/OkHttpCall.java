package dev.breakwater.client.okhttp;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Mishap;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.BlockingCall;
import dev.breakwater.client.Reentry;
import dev.breakwater.client.WrittenBody;
import java.io.IOException;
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
final class OkHttpCall extends BlockingCall<Response> {
  private final Internals internals;
  private final Interceptor.Chain chain;
  private final Request request;
  private final long declaredLength;
  private @Nullable Attempt<Response> latestAttempt;

  OkHttpCall(Internals internals, Interceptor.Chain chain, Request request, long declaredLength) {
    this.internals = internals;
    this.chain = chain;
    this.request = request;
    this.declaredLength = declaredLength;
  }

  /** Returns null once the app's body is held, or the response if it was too large and was sent. */
  @Nullable Response capture(HeldBytes held) throws IOException {
    return request.body() == null
        ? null
        : WrittenBody.capture(this::writeAppBody, held, rest -> sendOnce(rest, true));
  }

  @Override
  protected Response exchange(Attempt<Response> attempt, AttemptMark mark) throws IOException {
    byte[] bytes = attempt.request().body();
    long length = attempt.isRewritten() ? bytes.length : declaredLength;
    // A one-shot body keeps an Authenticator from answering another provider's challenge.
    ReplayBody body =
        replay(
            length,
            attempt.isForeign(),
            out -> {
              mark.sending();
              out.write(bytes);
            });
    Request.Builder builder = request.newBuilder().method(request.method(), body);
    if (attempt.isRewritten()) {
      builder.url(HttpUrl.get(attempt.request().url().full()));
      builder.headers(Translation.headers(attempt.request().headers()));
    }
    Request outgoing = builder.build();
    Resends resends = new Resends(internals, attempt);
    begin(attempt);
    attempt.onAbort(() -> abort(attempt, body, resends));
    Interceptor.Chain limited = withConnectLimit(attempt);
    Interceptor atTheWire = wireStep(resends, mark, outgoing.url());
    Request shown = attempt.isForeign() ? ForeignHeaders.disguise(outgoing) : outgoing;
    Response response =
        resends.aboveRetryStep(
            () -> internals.proceed(limited, shown, resends::belowRetryStep, atTheWire));
    attempt.pull(
        response.code(), Translation.headers(response.headers()), response.body().byteStream());
    return asIfForTheAppsRequest(response, attempt.isRewritten());
  }

  @Override
  protected Response sendUnguarded(byte[] body) throws IOException {
    return sendOnce(out -> out.write(body), false);
  }

  @Override
  protected Response deliver(Answer.Real<Response> real) {
    return Translation.response(real);
  }

  @Override
  protected Response deliver(Answer.Local<Response> local) {
    return Translation.response(local, request);
  }

  @Override
  protected IOException cancellation() {
    return new IOException("Canceled");
  }

  /**
   * Before sending, OkHttp reports some troubles of the network as a bare IOException: a proxy that
   * refuses a tunnel, an HTTP/2 connection that is going away. One from an interceptor is the
   * app's.
   */
  @Override
  public Mishap classify(Throwable failure) {
    Mishap mishap = super.classify(failure);
    return mishap == Mishap.APP_FAULT && isOkHttpsOwnTrouble(failure) ? Mishap.NOT_SENT : mishap;
  }

  @Override
  public long timeout() {
    return internals.timeLeft(chain.call().timeout());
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

  private static boolean isOkHttpsOwnTrouble(Throwable failure) {
    StackTraceElement[] trace = failure.getStackTrace();
    return failure instanceof IOException
        && !(failure instanceof ProtocolException || failure instanceof UnknownServiceException)
        && trace.length > 0
        && trace[0].getClassName().startsWith("okhttp3.");
  }

  private static Interceptor wireStep(Resends resends, AttemptMark mark, HttpUrl meant) {
    return wire -> {
      resends.atTheWire(wire.connection());
      Request found = wire.request();
      // The provider can do nothing with a request until its body has begun.
      if (!(found.body() instanceof ReplayBody)) {
        mark.sending();
      }
      if (!mark.isForeign()) {
        return wire.proceed(found);
      }
      Request real = ForeignHeaders.restore(mark, meant, found);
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

  private Interceptor.Chain withConnectLimit(Attempt<?> attempt) {
    int millis = connectTimeout(attempt, chain.connectTimeoutMillis());
    return millis == chain.connectTimeoutMillis()
        ? chain
        : chain.withConnectTimeout(millis, TimeUnit.MILLISECONDS);
  }

  private synchronized void begin(Attempt<Response> attempt) {
    latestAttempt = attempt;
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
