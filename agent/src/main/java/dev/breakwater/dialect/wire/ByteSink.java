package dev.breakwater.dialect.wire;

/** One stage of reading a body that arrives in any split. */
public interface ByteSink {

  /**
   * Takes the next bytes, and does not keep the array.
   *
   * @return false if they are not of the expected form, after which no more may be offered
   */
  boolean accept(byte[] bytes, int from, int to);
}
