package dev.breakwater.it.storms;

/** A stretch of a storm, in seconds from its start. */
record Span(double from, double to) {
  boolean contains(double second) {
    return second >= from && second < to;
  }

  Span afterwards() {
    return new Span(to, Double.POSITIVE_INFINITY);
  }
}
