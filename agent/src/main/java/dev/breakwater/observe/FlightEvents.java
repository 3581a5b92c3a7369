package dev.breakwater.observe;

import dev.breakwater.call.Event.AttemptEnded;
import dev.breakwater.call.Setback;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** Events for Flight Recorder. Their classes load only in a JVM where someone has started it. */
final class FlightEvents {
  private FlightEvents() {}

  static void attemptEnded(AttemptEnded attempt) {
    if (FlightRecorder.isInitialized()) {
      Attempt.emit(attempt);
    }
  }

  static void breakerChanged(Transition transition) {
    if (FlightRecorder.isInitialized()) {
      BreakerChange.emit(transition);
    }
  }

  @Name("breakwater.Attempt")
  @Label("Attempt")
  @Description("One request to a provider, recorded at its end")
  @Category("Breakwater")
  @StackTrace(false)
  static final class Attempt extends Event {
    @Label("Provider")
    String provider = "";

    @Label("Model")
    String model = "";

    @Label("Succeeded")
    boolean succeeded;

    @Label("Failure")
    String failure = "";

    @Label("Elapsed")
    @Timespan
    long elapsed;

    /** The least long is Flight Recorder's "not available". */
    @Label("First Token")
    @Timespan
    long firstToken = Long.MIN_VALUE;

    @Label("Input Tokens")
    long inputTokens;

    @Label("Output Tokens")
    long outputTokens;

    static void emit(AttemptEnded attempt) {
      Attempt event = new Attempt();
      if (!event.isEnabled()) {
        return;
      }
      Setback setback = attempt.setback();
      event.provider = attempt.target().provider();
      event.model = attempt.target().model();
      event.succeeded = setback == null;
      event.failure = setback == null ? "" : setback.summary();
      event.elapsed = attempt.duration();
      if (attempt.firstOutput() >= 0) {
        event.firstToken = attempt.firstOutput();
      }
      if (attempt.usage() != null) {
        event.inputTokens = attempt.usage().inputTokens();
        event.outputTokens = attempt.usage().outputTokens();
      }
      event.commit();
    }
  }

  @Name("breakwater.BreakerChange")
  @Label("Breaker Change")
  @Description("A circuit breaker's change of state")
  @Category("Breakwater")
  @StackTrace(false)
  static final class BreakerChange extends Event {
    @Label("Provider")
    String provider = "";

    @Label("Model")
    String model = "";

    @Label("From")
    String from = "";

    @Label("To")
    String to = "";

    @Label("Cause")
    String cause = "";

    static void emit(Transition transition) {
      BreakerChange event = new BreakerChange();
      event.provider = transition.target().provider();
      event.model = transition.target().model();
      event.from = transition.change().from().name();
      event.to = transition.change().to().name();
      event.cause = transition.cause();
      event.commit();
    }
  }
}
