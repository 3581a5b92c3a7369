package dev.breakwater.it.puppet;

import java.io.Serializable;
import java.time.Duration;
import java.util.Map;

/**
 * What the app has seen of a call so far.
 *
 * @param status 0 if no response came
 * @param headers names in lower case, repeated values joined by commas
 * @param body the text read so far, inflated if it came compressed
 * @param failure what the call or a read threw; null if nothing did
 * @param elapsed until the client handed over the response, or threw
 */
public record Outcome(
    int status, Map<String, String> headers, String body, Failure failure, Duration elapsed)
    implements Serializable {

  /** The status, or the type of the exception if there was one. */
  public String summary() {
    return failure == null ? String.valueOf(status) : failure.types().get(0);
  }
}
