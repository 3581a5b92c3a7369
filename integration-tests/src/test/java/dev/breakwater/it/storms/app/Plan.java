package dev.breakwater.it.storms.app;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;

/**
 * What an app does in one storm.
 *
 * @param spare the origin to fall back on, or null
 * @param path of the API to call, for the apps that have a choice
 */
public record Plan(
    String primary, String spare, String path, Style style, List<Ask> asks, Instant start)
    implements Serializable {

  public enum Style {
    /** Each call starts when it is due, whatever became of the others. */
    OPEN,
    /** Each call waits for the one before, and then for the gap between their due times. */
    ONE_AT_A_TIME,
    /** Each call is queued for a pool of platform threads when it is due. */
    WORKERS
  }

  public String originOf(Ask ask) {
    return ask.kind() == Ask.Kind.DIRECT ? spare : primary;
  }
}
