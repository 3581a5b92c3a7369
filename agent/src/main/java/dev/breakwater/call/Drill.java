package dev.breakwater.call;

import static dev.breakwater.policy.Scheduler.after;

import dev.breakwater.config.Policies;
import dev.breakwater.dialect.LocalAnswer;
import dev.breakwater.route.Target;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the {@code fault.*} settings do to an attempt. */
final class Drill {
  private Drill() {}

  /** When the request may go out. */
  static long sendAt(Errand<?> errand, Target target, long now) {
    long delay = errand.observing() ? 0 : target.policies().fault().delay();
    return delay == 0 ? 0 : Math.min(after(now, delay), errand.deadline());
  }

  /** The error to take for the provider's answer, or null if the request is to be sent. */
  static @Nullable LocalAnswer error(Errand<?> errand, Target target) {
    Policies.Fault fault = target.policies().fault();
    if (fault.errorRate() == 0
        || errand.observing()
        || errand.guard().dice().nextDouble() >= fault.errorRate()) {
      return null;
    }
    String message = "Breakwater injected this failure for a drill (fault.error-rate)";
    byte[] body = LocalAnswer.refusal(fault.status(), "drill", message, 0).body();
    Map<String, String> headers =
        Map.ofEntries(
            Map.entry("content-type", "application/json"),
            Map.entry("content-length", Integer.toString(body.length)),
            Map.entry("x-breakwater-drill", "true"));
    return new LocalAnswer(fault.status(), headers, body);
  }

  static <R> Answer<R> forTheApp(LocalAnswer error, Map<String, String> addedHeaders) {
    Map<String, String> headers = new LinkedHashMap<>(error.headers());
    headers.putAll(addedHeaders);
    return new Answer.Local<>(error.status(), headers, error.body());
  }
}
