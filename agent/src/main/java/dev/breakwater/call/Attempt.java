package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.NEVER;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Policies;
import dev.breakwater.dialect.LocalAnswer;
import dev.breakwater.dialect.Usage;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.policy.Alarm;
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
 * One request and its response. The public methods are the adapter's; the rest serve the body and
 * the call.
 *
 * <p>Three moments matter, in this order or together. At the <em>verdict</em>, enough of the
 * response has been held to tell good from bad. The attempt is <em>settled</em> when the adapter
 * has reported back as well, and the call goes on from there. It is <em>concluded</em> when the
 * body is over, which for a stream is long after the app was given it; only then is the permit
 * returned.
 */
public final class Attempt<R> {
  private static final Policies.Timeout NO_TIMEOUTS = new Policies.Timeout(0, 0, 0);

  private final Errand<R> errand;
  private final Leg leg;
  private final Request request;
  private final Permit permit;
  private final AttemptClock clock;
  private final Alarm alarm;
  private final boolean firstOfCall;
  private final Runnable onSettled;

  private @Nullable Inspection inspection;
  private @Nullable Body body;
  private @Nullable Runnable abort;
  private @Nullable Runnable onVerdict;
  private @Nullable IOException abortedWith;
  private @Nullable LocalAnswer injected;
  private long sendAt;
  private long holdDue = NEVER;
  private boolean concluded;

  private volatile boolean judged;
  private volatile boolean settled;
  private @Nullable Setback verdict;
  private @Nullable R response;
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
    this.permit = new Permit(leg.target(), ticket);
    boolean timed = errand.intent().inference() && !errand.observing();
    Policies.Timeout limits = timed ? leg.target().policies().timeout() : NO_TIMEOUTS;
    this.clock = new AttemptClock(limits, errand.intent().streaming(), now);
    this.sendAt = Drill.sendAt(errand, leg.target(), now);
    this.alarm = new Alarm(errand.guard().scheduler(), this::onAlarm);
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

  /**
   * The nanoseconds after which the agent aborts an attempt with no response; 0 if it never does.
   */
  public long timeLimit() {
    return clock.limitsHead() ? clock.headDue() - clock.startedAt() : 0;
  }

  /**
   * Says how to end the attempt from any thread, without ending the app's call. A later action
   * replaces an earlier one. It runs at once if the attempt has been aborted already.
   */
  public void onAbort(Runnable action) {
    boolean due;
    synchronized (this) {
      abort = action;
      due = abortedWith != null;
    }
    if (due) {
      action.run();
    }
  }

  /**
   * Reads a response until the verdict; call {@link #answered} next. Closing the stream must let go
   * of the connection without reading an endless body to its end.
   */
  public void pull(int status, Headers headers, InputStream bytes) {
    PulledBody pulled = new PulledBody(this, bytes, headers.first("content-encoding") != null);
    pulled.readAhead(headArrived(status, headers, pulled, null));
  }

  /**
   * Returns the subscriber for a response's body, which keeps the buffers that it is given.
   *
   * @param onVerdict runs once, perhaps before this returns, and must lead to {@link #answered}
   */
  public Flow.Subscriber<List<ByteBuffer>> push(int status, Headers headers, Runnable onVerdict) {
    PushedBody pushed = new PushedBody(this);
    headArrived(status, headers, pushed, onVerdict);
    announceVerdict();
    return pushed;
  }

  public void answered(R clientResponse) {
    synchronized (this) {
      if (settled) {
        return;
      }
      response = clientResponse;
      settled = true;
    }
    onSettled.run();
  }

  public void failed(Throwable cause) {
    synchronized (this) {
      if (settled) {
        return;
      }
      failure = cause;
      if (verdict == null || cause instanceof InterruptedException) {
        boolean stale = firstOfCall && inspection == null && permit.followsAnAnswer();
        Setback setback = setbackOf(cause);
        verdict = stale && setback.equals(Setback.RESET) ? Setback.STALE_CONNECTION : setback;
      }
      judged = true;
      conclude(verdict);
      settled = true;
    }
    onSettled.run();
  }

  /** Sends the request, once. Returns when to call again if a drill delays it, and else never. */
  long send(long now) {
    if (sendAt == NEVER) {
      return NEVER;
    }
    alarm.ringBy(clock.headDue());
    if (now < sendAt) {
      return sendAt;
    }
    sendAt = NEVER;
    LocalAnswer error = Drill.error(errand, leg.target());
    if (error != null) {
      inject(error);
      return NEVER;
    }
    try {
      errand.transport().send(this);
    } catch (Exception | Error thrown) {
      failed(thrown);
    }
    return NEVER;
  }

  private void inject(LocalAnswer error) {
    pull(error.status(), Headers.of(error.headers()), new ByteArrayInputStream(error.body()));
    synchronized (this) {
      injected = error;
      settled = true;
    }
    onSettled.run();
  }

  boolean isSettled() {
    return settled;
  }

  Leg leg() {
    return leg;
  }

  /** Null if the response is good. */
  synchronized @Nullable Setback verdict() {
    return verdict;
  }

  /** Null where the attempt ended in an exception. */
  synchronized @Nullable R response() {
    return response;
  }

  synchronized Answer<R> toAnswer(Map<String, String> addedHeaders) {
    if (injected != null) {
      return Drill.forTheApp(injected, addedHeaders);
    }
    return response == null
        ? new Answer.Failed<>(requireNonNull(failure))
        : new Answer.Real<>(response, addedHeaders, this);
  }

  synchronized Inspection inspection() {
    return requireNonNull(inspection);
  }

  synchronized Body body() {
    return requireNonNull(body);
  }

  /** Lets go of the connection, but keeps what was held: it may yet be the call's last answer. */
  void discard() {
    Body unwanted;
    boolean whole;
    synchronized (this) {
      unwanted = body;
      whole = inspection == null || (!inspection.isError() && inspection.outputs() == 0);
    }
    if (unwanted != null) {
      unwanted.drop(whole ? null : new IOException("Breakwater kept only the start of this body"));
    }
  }

  /** The app no longer wants the call. */
  void cancel(boolean timedOut) {
    IOException cause = new IOException("Canceled");
    synchronized (this) {
      boolean patient = permit.isPatient(now() - clock.startedAt());
      stop(timedOut ? Setback.of(Mishap.APP_TIMEOUT, patient) : Setback.CANCELLED, cause);
    }
    abort(cause);
  }

  /** Stops counting the held bytes against the budget. */
  synchronized void releaseHeld() {
    if (inspection != null) {
      inspection.held.release();
    }
  }

  synchronized List<ByteBuffer> takeHeld() {
    HeldBytes held = inspection().held;
    List<ByteBuffer> buffers = held.size() == 0 ? List.of() : held.buffers();
    held.clear();
    return forApp(buffers);
  }

  /** May keep a byte back, or add one that it kept: see {@link LastByte}. */
  synchronized List<ByteBuffer> forApp(List<ByteBuffer> buffers) {
    return inspection().forApp(buffers);
  }

  boolean isHolding() {
    return !judged;
  }

  synchronized void awaitingBytes() {
    clock.awaitingBytes(now());
    if (!concluded) {
      alarm.ringBy(clock.idleDue());
    }
  }

  /** Returns whether the bytes are held. If not, they are for the app. */
  synchronized boolean bytesArrived(List<ByteBuffer> buffers) {
    Inspection seen = inspection();
    boolean holding = !judged;
    long outputsBefore = seen.outputs();
    for (int i = 0; i < buffers.size(); i++) {
      seen.read(buffers.get(i), holding);
    }
    long now = now();
    clock.bytesArrived(seen.outputs() > outputsBefore, now);
    if (outputsBefore == 0 && seen.outputs() > 0) {
      permit.firstOutput(now);
    }
    if (holding && (!seen.needsMore() || now >= holdDue)) {
      judge(seen.hasBegun() ? null : seen.reported());
    }
    return holding;
  }

  /** Returns the failure that the app's read must end in, if any. */
  synchronized @Nullable Throwable bodyEnded() {
    Inspection seen = inspection();
    if (abortedWith != null) {
      return abortedWith;
    }
    boolean endsShort = seen.endsShort();
    Setback reported = seen.isError() && judged ? verdict : seen.reported();
    Setback setback = reported != null ? reported : endsShort ? Setback.CUT : null;
    conclude(setback);
    judge(seen.hasBegun() ? null : setback);
    // An error in place of an answer speaks for itself. One after part of an answer gets swallowed.
    boolean looksWhole = endsShort && seen.isStream() && (reported == null || seen.outputs() > 0);
    if (looksWhole) {
      return new IOException(
          "The stream from " + errand.nameOf(leg) + " ended before its end marker");
    }
    seen.lastByte.release();
    return null;
  }

  /** Returns the failure that the app's read must end in. */
  synchronized Throwable bodyBroke(Throwable cause) {
    if (abortedWith != null) {
      return abortedWith;
    }
    Setback setback = setbackOf(cause);
    if (setback.equals(Setback.CANCELLED)) {
      judge(setback);
      bodyClosed();
    } else if (!concluded) {
      Setback reported = inspection().reported();
      setback = reported != null ? reported : inspection().isComplete() ? null : setback;
      conclude(setback);
      judge(setback);
    }
    return cause;
  }

  /** The app has stopped reading. */
  synchronized void bodyClosed() {
    if (!concluded) {
      Inspection seen = inspection();
      boolean unproven = seen.expectsOutput() && seen.outputs() == 0;
      Setback reported = seen.reported();
      conclude(reported == null && unproven ? Setback.CANCELLED : reported);
    }
  }

  /** Runs the adapter's callback if the verdict is in, outside the lock. */
  void announceVerdict() {
    Runnable callback = null;
    if (judged) {
      synchronized (this) {
        callback = onVerdict;
        onVerdict = null;
      }
    }
    if (callback != null) {
      callback.run();
    }
  }

  /** Returns the declared length of the body, or -1. */
  private long headArrived(
      int status, Headers headers, Body arriving, @Nullable Runnable callback) {
    Inspection seen =
        new Inspection(status, headers, leg, errand.intent(), errand.guard().buffers());
    permit.readLimits(headers);
    IOException aborted;
    synchronized (this) {
      inspection = seen;
      body = arriving;
      onVerdict = callback;
      aborted = abortedWith;
      long now = now();
      if (!seen.needsMore() || (errand.observing() && !seen.isError())) {
        judge(null);
      } else if (!judged) {
        long due = clock.holdDue(seen.isError(), seen.holdsWholeStream(), now);
        holdDue = Math.min(due, errand.mustAnswerBy(clock.startedAt()));
        alarm.ringBy(canStopHolding() ? holdDue : NEVER);
      }
    }
    if (aborted != null) {
      arriving.drop(aborted);
    }
    return seen.declaredLength;
  }

  /** A blocked read ends only with its connection, and that is worth it only ahead of a retry. */
  private boolean canStopHolding() {
    int status = inspection().status;
    boolean retryLikely = status == 429 || (status >= 500 && errand.intent().replayable());
    return body instanceof PushedBody || (retryLikely && !errand.observing());
  }

  private void judge(@Nullable Setback setback) {
    if (!judged) {
      verdict = setback;
      judged = true;
      if (setback != null) {
        conclude(setback);
      } else if (!concluded) {
        alarm.ringBy(clock.abandonedAt(now()));
      }
    }
  }

  private void conclude(@Nullable Setback setback) {
    if (!concluded) {
      concluded = true;
      alarm.cancel();
      long now = now();
      Usage usage = inspection == null ? null : inspection.usage();
      long firstOutput = inspection != null && inspection.isStream() ? clock.firstOutput() : -1;
      errand.attemptEnded(
          new Event.AttemptEnded(
              leg.target(), setback, now - clock.startedAt(), firstOutput, usage));
      // Second, so that a listener knows the failure that a breaker opens on.
      permit.giveBack(setback, usage, now);
    }
  }

  private void onAlarm() {
    IOException cause = checkClock();
    errand
        .guard()
        .scheduler()
        .handOff(
            () -> {
              if (cause != null) {
                abort(cause);
              }
              announceVerdict();
            });
  }

  /** Acts on whatever is due. Returns the cause if the connection has to go. */
  private synchronized @Nullable IOException checkClock() {
    if (concluded) {
      return null;
    }
    long now = now();
    boolean expectsOutput = inspection == null || inspection.expectsOutput();
    long attemptDue = judged ? NEVER : clock.attemptDue();
    boolean awaitsFirst = expectsOutput || !judged;
    long firstTokenDue = awaitsFirst ? clock.firstTokenDue() : NEVER;
    long idleDue = expectsOutput ? clock.idleDue() : NEVER;
    long due = Math.min(attemptDue, Math.min(firstTokenDue, idleDue));
    if (now >= due) {
      String key = due == attemptDue ? "attempt" : due == idleDue ? "stream-idle" : "first-token";
      String message = errand.nameOf(leg) + " took longer than Breakwater's timeout." + key;
      return stop(Setback.TIMED_OUT, errand.transport().timeoutException(message));
    }
    long holdEnds = !judged && inspection != null && canStopHolding() ? holdDue : NEVER;
    if (now >= holdEnds) {
      judge(inspection().reported());
      if (body instanceof PulledBody) {
        abortedWith = errand.transport().timeoutException("The error body stalled");
        return abortedWith;
      }
    } else if (judged && now >= clock.abandonedAt(now)) {
      bodyClosed();
    }
    if (!concluded) {
      alarm.ringBy(Math.min(due, judged ? clock.abandonedAt(now) : holdEnds));
    }
    return null;
  }

  private IOException stop(Setback setback, IOException cause) {
    abortedWith = cause;
    if (!judged) {
      judge(setback);
      failure = cause;
      settled = true;
    }
    conclude(setback);
    return cause;
  }

  private void abort(IOException cause) {
    Runnable action;
    Body live;
    synchronized (this) {
      action = abort;
      live = body;
    }
    if (live instanceof PushedBody) {
      live.drop(cause);
    }
    if (action != null) {
      action.run();
    }
    onSettled.run();
  }

  private Setback setbackOf(Throwable cause) {
    long now = now();
    Mishap mishap = errand.transport().classify(cause);
    if (mishap == Mishap.CANCELLED && errand.isPastDeadline(now)) {
      mishap = Mishap.APP_TIMEOUT;
    }
    return Setback.of(mishap, permit.isPatient(now - clock.startedAt()));
  }

  private long now() {
    return errand.guard().scheduler().now();
  }
}
