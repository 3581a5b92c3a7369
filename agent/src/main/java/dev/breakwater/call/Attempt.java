package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.NEVER;
import static java.util.Objects.requireNonNull;

import dev.breakwater.dialect.LocalAnswer;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.policy.Ticket;
import dev.breakwater.route.Leg;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * One request, as an adapter sees it through the public methods. The attempt is <em>settled</em>
 * once its {@link Watch} has a verdict and the adapter has reported back; the call goes on from
 * there.
 */
public final class Attempt<R> {
  private final Errand<R> errand;
  private final Leg leg;
  private final Request request;
  private final boolean firstOfCall;
  private final Runnable onSettled;
  private final Watch watch;

  private long sendAt;
  private volatile @Nullable Body body;
  private volatile @Nullable Runnable onAbort;
  private volatile boolean settled;
  private volatile boolean resent;
  private @Nullable R response;
  private @Nullable LocalAnswer injected;
  private @Nullable Throwable failure;

  Attempt(
      Errand<R> errand,
      Leg leg,
      Request request,
      Ticket ticket,
      boolean firstOfCall,
      Runnable onSettled,
      long now) {
    this.errand = errand;
    this.leg = leg;
    this.request = request;
    this.firstOfCall = firstOfCall;
    this.onSettled = onSettled;
    this.sendAt = Drill.sendAt(errand, leg.target(), now);
    this.watch = new Watch(errand, leg, ticket, this::abort, now);
  }

  public Request request() {
    return request;
  }

  /**
   * False where the request is the app's own, so that the adapter can reuse its URL and headers.
   */
  public boolean isRewritten() {
    return !leg.isOriginal();
  }

  /**
   * Whether the request goes to another provider or carries a key from the settings. The client
   * must then add no credential or cookie of the app's, and carry no key through a redirect.
   */
  public boolean isForeign() {
    return leg.apiKey() != null || !errand.staysWithProvider(leg);
  }

  /**
   * Whether a client that resends by itself may still do so, because the agent may not make up for
   * it: it only observes, or this is the first request of a call that it cannot always replay.
   */
  public boolean keepsClientRetries() {
    return errand.observing() || (firstOfCall && !errand.intent().replayable());
  }

  /** Whether the request is harmless to send again after the provider may have processed it. */
  public boolean isReplayable() {
    return errand.intent().replayable();
  }

  /** The client has sent the request once more, because a pooled connection broke under it. */
  public void resentByClient() {
    resent = true;
  }

  /**
   * The nanoseconds after which the agent aborts an attempt with no response; 0 if it never does.
   */
  public long timeLimit() {
    return watch.timeLimit();
  }

  /**
   * Says how to end the attempt from any thread, without ending the app's call. A later action
   * replaces an earlier one. It runs at once if the attempt has been aborted already, and may run
   * twice.
   */
  public void onAbort(Runnable action) {
    onAbort = action;
    if (watch.stoppedWith() != null) {
      action.run();
    }
  }

  /**
   * Reads a response until the verdict; call {@link #answered} next. Closing the stream must let go
   * of the connection without reading an endless body to its end.
   */
  public void pull(int status, Headers headers, InputStream bytes) {
    PulledBody pulled = new PulledBody(watch, bytes, headers.first("content-encoding") != null);
    long length = watch.headArrived(status, headers, null);
    adopt(pulled);
    pulled.readAhead(length);
  }

  /**
   * Returns the subscriber for a response's body, which keeps the buffers that it is given.
   *
   * @param onVerdict runs once, perhaps before this returns, and must lead to {@link #answered}
   */
  public Flow.Subscriber<List<ByteBuffer>> push(int status, Headers headers, Runnable onVerdict) {
    PushedBody pushed = new PushedBody(watch);
    watch.headArrived(status, headers, onVerdict);
    adopt(pushed);
    watch.announceVerdict();
    return pushed;
  }

  /** Whether the verdict is in, and the response is for the app. */
  public boolean isGood() {
    return !watch.isHolding() && verdict() == null;
  }

  public void answered(R clientResponse) {
    settle(clientResponse, null);
  }

  public void failed(Throwable cause) {
    settle(null, cause);
  }

  /** Sends the request, once. Returns when to call again if a drill delays it, and else never. */
  long send(long now) {
    if (now < sendAt) {
      return sendAt;
    }
    boolean outlastedTheApp = sendAt >= errand.deadline();
    sendAt = NEVER;
    if (outlastedTheApp) {
      failed(errand.transport().timeoutException("Breakwater's fault.delay outlasted the timeout"));
      return NEVER;
    }
    injected = Drill.error(errand, leg.target());
    try {
      if (injected == null) {
        errand.transport().send(this);
      } else {
        Headers headers = Headers.of(injected.headers());
        pull(injected.status(), headers, new ByteArrayInputStream(injected.body()));
        settle(null, null);
      }
    } catch (Exception | Error thrown) {
      failed(thrown);
    }
    return NEVER;
  }

  boolean isSettled() {
    return settled;
  }

  boolean wasResent() {
    return resent;
  }

  Leg leg() {
    return leg;
  }

  /** Null if the response is good. */
  @Nullable Setback verdict() {
    return watch.verdict();
  }

  /** Null where the attempt ended in an exception. */
  synchronized @Nullable R response() {
    return response;
  }

  synchronized Answer<R> toAnswer(Map<String, String> addedHeaders) {
    if (response != null) {
      return new Answer.Real<>(response, addedHeaders, this);
    }
    return injected != null
        ? Drill.forTheApp(injected, addedHeaders)
        : new Answer.Failed<>(requireNonNull(failure));
  }

  Inspection inspection() {
    return watch.inspection();
  }

  Body body() {
    return requireNonNull(body);
  }

  /** Lets go of the connection, but keeps what was held: it may yet be the call's last answer. */
  void discard() {
    Body unwanted = body;
    if (unwanted != null && !unwanted.isOver()) {
      unwanted.drop(watch.tailOfDiscarded());
    }
  }

  /** The app no longer wants the call. */
  void cancel() {
    abort(watch.cancel());
  }

  /** The app has the response, and gives it up by other means than its body. */
  void giveUpBody(Throwable cause) {
    watch.bodyClosed();
    body().drop(cause);
  }

  void releaseHeld() {
    watch.releaseHeld();
  }

  /** An abort may have come before there was a body to drop. */
  private void adopt(Body arriving) {
    body = arriving;
    IOException stopped = watch.stoppedWith();
    if (stopped != null) {
      arriving.drop(stopped);
    }
  }

  private void settle(@Nullable R clientResponse, @Nullable Throwable cause) {
    synchronized (this) {
      if (settled) {
        return;
      }
      if (watch.isStoppedBeforeVerdict()) {
        failure = watch.stoppedWith();
      } else if (cause != null) {
        watch.clientFailed(cause, firstOfCall && !resent);
        failure = cause;
      } else {
        response = clientResponse;
      }
      settled = true;
    }
    onSettled.run();
  }

  private void abort(IOException cause) {
    // A blocking stream is closed by its reader, whose read the adapter's action ends.
    if (body instanceof PushedBody pushed) {
      pushed.drop(cause);
    }
    Runnable action = onAbort;
    if (action != null) {
      action.run();
    }
    if (watch.isStoppedBeforeVerdict()) {
      failed(cause);
    }
  }
}
