package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.NEVER;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Policies;
import dev.breakwater.dialect.Usage;
import dev.breakwater.http.Headers;
import dev.breakwater.policy.Alarm;
import dev.breakwater.policy.Ticket;
import dev.breakwater.route.Leg;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one attempt's response, from the first byte to the last, and its time limits.
 *
 * <p>At the <em>verdict</em>, enough has been held to tell good from bad, and holding ends. At the
 * <em>conclusion</em> the permit goes back with the final word. For a good stream that is long
 * after the app was given it, and the final word can still be "cut".
 */
final class Watch {
  private static final Policies.Timeout NO_TIMEOUTS = new Policies.Timeout(0, 0, 0);

  private final Errand<?> errand;
  private final Leg leg;
  private final Permit permit;
  private final AttemptClock clock;
  private final Alarm alarm;
  private final Consumer<IOException> abort;

  private @Nullable Inspection inspection;
  private boolean readsBlock;
  private @Nullable Runnable onVerdict;
  private long holdDue = NEVER;
  private volatile boolean judged;
  private @Nullable Setback verdict;
  private boolean concluded;

  /** Concluded only because the app left the body unread. If it reads on, the timeouts apply. */
  private boolean abandoned;

  private @Nullable IOException stoppedWith;
  private boolean stoppedBeforeVerdict;

  /**
   * {@code abort} ends the connection when a time limit runs out. It is called outside the lock.
   */
  Watch(Errand<?> errand, Leg leg, Ticket ticket, Consumer<IOException> abort, long now) {
    this.errand = errand;
    this.leg = leg;
    this.abort = abort;
    this.permit = new Permit(leg.target(), ticket);
    boolean timed = errand.intent().inference() && !errand.observing();
    Policies.Timeout limits = timed ? leg.target().policies().timeout() : NO_TIMEOUTS;
    this.clock = new AttemptClock(limits, errand.intent().streaming(), now);
    this.alarm = new Alarm(errand.guard().scheduler(), this::onAlarm);
    alarm.ringBy(clock.headDue());
  }

  long timeLimit() {
    return clock.limitsHead() ? clock.headDue() - clock.startedAt() : 0;
  }

  boolean isHolding() {
    return !judged;
  }

  /** Null if the response is good. */
  synchronized @Nullable Setback verdict() {
    return verdict;
  }

  synchronized Inspection inspection() {
    return requireNonNull(inspection);
  }

  /** Null unless the agent has ended the attempt. */
  synchronized @Nullable IOException stoppedWith() {
    return stoppedWith;
  }

  /** Whether the agent ended it with no response to show for it. */
  synchronized boolean isStoppedBeforeVerdict() {
    return stoppedBeforeVerdict;
  }

  /** Returns the declared length of the body, or -1. */
  synchronized long headArrived(int status, Headers headers, @Nullable Runnable pushedVerdict) {
    Inspection seen =
        new Inspection(status, headers, leg, errand.intent(), errand.guard().buffers());
    permit.readLimits(headers);
    inspection = seen;
    onVerdict = pushedVerdict;
    readsBlock = pushedVerdict == null;
    if (!seen.needsMore() || (errand.observing() && !seen.isError())) {
      judge(null);
    } else if (!judged) {
      long due = clock.holdDue(seen.isError(), seen.holdsWholeStream(), now());
      holdDue = Math.min(due, errand.nearDeadline());
      alarm.ringBy(canStopHolding() ? holdDue : NEVER);
    }
    return seen.declaredLength;
  }

  synchronized void awaitingBytes() {
    clock.awaitingBytes(now());
    if (abandoned) {
      alarm.ringBy(Math.min(clock.idleDue(), clock.firstTokenDue()));
    } else if (!concluded) {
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
    if (stoppedWith != null) {
      return stoppedWith;
    }
    boolean endsShort = seen.endsShort();
    Setback reported = seen.isError() && judged ? verdict : seen.reported();
    Setback setback = reported != null ? reported : endsShort ? Setback.CUT : null;
    conclude(setback);
    judge(seen.hasBegun() ? null : setback);
    // An error in place of an answer speaks for itself. One after part of an answer gets swallowed.
    boolean looksWhole = endsShort && seen.isStream() && (reported == null || seen.outputs() > 0);
    if (looksWhole && !errand.observing()) {
      String target = leg.target().printableName();
      return new IOException("The stream from " + target + " ended before its end marker");
    }
    seen.lastByte.release();
    return null;
  }

  /** Returns the failure that the app's read must end in. */
  synchronized Throwable bodyBroke(Throwable cause) {
    if (stoppedWith != null) {
      return stoppedWith;
    }
    Setback setback = setbackOf(cause);
    if (setback.equals(Setback.CANCELLED)) {
      judge(setback);
      bodyClosed();
    } else if (!concluded || abandoned) {
      Setback reported = inspection().reported();
      setback = reported != null ? reported : inspection().isComplete() ? null : setback;
      conclude(setback);
      judge(setback);
    }
    return cause;
  }

  /** The app has stopped reading. */
  synchronized void bodyClosed() {
    if (!concluded || abandoned) {
      Inspection seen = inspection();
      boolean unproven = seen.expectsOutput() && seen.outputs() == 0;
      Setback reported = seen.reported();
      conclude(reported == null && unproven ? Setback.CANCELLED : reported);
    }
  }

  /** The client threw, and so has no response to hand over, whatever was seen of one. */
  synchronized void clientFailed(Throwable cause, boolean firstOfCall) {
    if (verdict == null || cause instanceof InterruptedException) {
      boolean stale = firstOfCall && inspection == null && permit.followsAnAnswer();
      Setback setback = setbackOf(cause);
      verdict = stale ? setback.asStaleConnection(cause) : setback;
    }
    judged = true;
    conclude(verdict);
  }

  /** The app no longer wants the call. Returns what to abort the connection with. */
  synchronized IOException cancel() {
    return stop(setbackOf(Mishap.CANCELLED), new IOException("Canceled"));
  }

  /** How a body ends that was dropped half-way. After an error event, nothing of it is missing. */
  synchronized @Nullable IOException tailOfDiscarded() {
    boolean whole = !inspection().isError() && inspection().outputs() == 0;
    return whole ? null : new IOException("Breakwater kept only the start of this body");
  }

  /** Hands the held bytes over for good. */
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

  /** Stops counting the held bytes against the budget. */
  synchronized void releaseHeld() {
    if (inspection != null) {
      inspection.held.release();
    }
  }

  /** Runs the adapter's callback if the verdict is in. Call it outside the lock. */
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

  /** A blocked read ends only with its connection, and that is worth it only ahead of a retry. */
  private boolean canStopHolding() {
    int status = inspection().status;
    boolean retryLikely = status == 429 || (status >= 500 && errand.intent().replayable());
    return !readsBlock || (retryLikely && !errand.observing());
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
    abandoned = false;
    alarm.cancel();
    if (!concluded) {
      concluded = true;
      long now = now();
      Usage usage = inspection == null ? null : inspection.usage();
      long took = now - clock.startedAt();
      long firstOutput = inspection != null && inspection.isStream() ? clock.firstOutput() : -1;
      errand.attemptEnded(new Event.AttemptEnded(leg.target(), setback, took, firstOutput, usage));
      // Second, so that a listener knows the failure that a breaker opens on.
      permit.giveBack(setback, usage, now);
    }
  }

  private IOException stop(@Nullable Setback setback, IOException cause) {
    stoppedWith = cause;
    stoppedBeforeVerdict |= !judged;
    judge(setback);
    conclude(setback);
    return cause;
  }

  private void onAlarm() {
    IOException cause = checkClock();
    Runnable consequences =
        () -> {
          if (cause != null) {
            abort.accept(cause);
          }
          announceVerdict();
        };
    if (cause != null || !readsBlock) {
      errand.guard().scheduler().handOff(consequences);
    }
  }

  /** Acts on whatever is due. Returns the cause if the connection has to go. */
  private synchronized @Nullable IOException checkClock() {
    if (concluded && !abandoned) {
      return null;
    }
    long now = now();
    long due = clock.due(!judged, inspection == null || inspection.expectsOutput());
    if (now >= due) {
      String message =
          leg.target().printableName()
              + " took longer than Breakwater's "
              + clock.settingDueAt(due);
      return stop(Setback.TIMED_OUT, errand.transport().timeoutException(message));
    }
    long holdEnds = !judged && inspection != null && canStopHolding() ? holdDue : NEVER;
    if (now >= holdEnds) {
      judge(inspection().reported());
      if (readsBlock) {
        return stop(verdict, errand.transport().timeoutException("The error body stalled"));
      }
    } else if (!concluded && judged && now >= clock.abandonedAt(now)) {
      bodyClosed();
      abandoned = true;
    }
    if (abandoned) {
      alarm.ringBy(due);
    } else if (!concluded) {
      alarm.ringBy(Math.min(due, judged ? clock.abandonedAt(now) : holdEnds));
    }
    return null;
  }

  private Setback setbackOf(Throwable cause) {
    boolean interrupted = cause instanceof InterruptedException;
    return interrupted ? Setback.CANCELLED : setbackOf(errand.transport().classify(cause));
  }

  /** Some clients enforce the app's timeout by cancelling. */
  private Setback setbackOf(Mishap mishap) {
    long now = now();
    boolean timedOut = mishap == Mishap.CANCELLED && errand.isPastDeadline(now);
    boolean patient = permit.isPatient(now - clock.startedAt());
    return Setback.of(timedOut ? Mishap.APP_TIMEOUT : mishap, patient);
  }

  private long now() {
    return errand.guard().scheduler().now();
  }
}
