package dev.breakwater.it.storms.app;

import java.io.Serializable;

/**
 * What became of a call. Times are seconds from the start of the storm.
 *
 * @param firstOutput when the app had the answer's first words; for a lost call, its end
 */
public record Done(Ask ask, double start, double firstOutput, double end, boolean answered)
    implements Serializable {

  public double took() {
    return end - start;
  }

  public double untilFirstOutput() {
    return firstOutput - start;
  }
}
