package dev.breakwater.it.cost;

import java.util.Locale;

/** A Markdown table, and how its figures are written. */
final class Table {
  private final StringBuilder text = new StringBuilder();

  Table(String... headings) {
    row(headings);
    text.append("|---".repeat(headings.length)).append("|\n");
  }

  void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }

  static String time(double nanos) {
    double size = Math.abs(nanos);
    if (size < 1e3) {
      return number(nanos) + " ns";
    }
    return size < 1e6 ? number(nanos / 1e3) + " µs" : number(nanos / 1e6) + " ms";
  }

  static String mebibytes(double bytes) {
    return number(bytes / (1 << 20)) + " MiB";
  }

  static String ratio(double ours, double theirs) {
    if (theirs <= 0) {
      return "none";
    }
    return String.format(
        Locale.ROOT, Math.abs(ours) < theirs / 10 ? "%.3f" : "%.2f", ours / theirs);
  }

  /** The ratio, and whether it is within the target. */
  static String ratio(double ours, double theirs, double target) {
    return ratio(ours, theirs) + " " + verdict(ours <= theirs * target);
  }

  static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  static String number(double value) {
    return String.format(Locale.ROOT, Math.abs(value) < 100 ? "%.1f" : "%,.0f", value);
  }
}
